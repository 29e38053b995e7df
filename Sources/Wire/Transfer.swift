import CCurl
import Platform

/// One request on libcurl. It stays on its loop's thread.
///
/// The pointers are sound: this object owns all that it lends to the handle, and frees the handle first.
final class Transfer {
  private static let mostHeaders = 200

  let request: HTTPRequest
  let handle: UnsafeMutableRawPointer

  private let limit: Int
  private let headerList: UnsafeMutablePointer<curl_slist>?
  private let errorText: UnsafeMutablePointer<CChar>
  private var response = HTTPResponse(status: 0)

  init?(_ request: HTTPRequest, settings: ClientSettings) {
    guard let handle = curl_easy_init() else { return nil }
    self.request = request
    self.handle = handle
    limit = settings.replyLimit
    var lines = settings.headers.map { "\($0): \($1)" }
    if request.body != nil { lines += ["Content-Type: \(settings.postedType)", "Expect:"] }
    headerList = lines.reduce(nil) { curl_slist_append($0, $1) }
    errorText = .allocate(capacity: Int(CURL_ERROR_SIZE))
    errorText.initialize(to: 0)
    configure(settings)
    installCallbacks()
  }

  deinit {
    curl_easy_cleanup(handle)
    curl_slist_free_all(headerList)
    errorText.deallocate()
  }

  func finish(with code: CURLcode) {
    guard code == CURLE_OK else { return request.fail(reason(for: code)) }
    response.status = curl_get_number(handle, CURLINFO_RESPONSE_CODE)
    request.reply.fulfil(.success(response))
  }

  private func reason(for code: CURLcode) -> String {
    switch code {
    case CURLE_WRITE_ERROR, CURLE_FILESIZE_EXCEEDED: return "the reply is over the limit of \(limit >> 20) MB"
    case CURLE_OPERATION_TIMEDOUT: return "no answer in time"
    case CURLE_COULDNT_CONNECT:
      let number = Int32(truncatingIfNeeded: curl_get_number(handle, CURLINFO_OS_ERRNO))
      return number == 0 ? "cannot connect" : SystemError(number).description
    case CURLE_PEER_FAILED_VERIFICATION: return "\(String(cString: errorText)); for a private authority, give --ca-file"
    default: return String(cString: curl_easy_strerror(code))
    }
  }

  private func configure(_ settings: ClientSettings) {
    curl_set_text(handle, CURLOPT_URL, request.address.text)
    curl_set_text(handle, CURLOPT_PROTOCOLS_STR, request.address.isSecure ? "https" : "http,https")
    curl_set_text(handle, CURLOPT_ACCEPT_ENCODING, "gzip, deflate")
    if let caFile = settings.caFile { curl_set_text(handle, CURLOPT_CAINFO, caFile) }
    if let body = request.body { curl_set_text(handle, CURLOPT_COPYPOSTFIELDS, body) }
    curl_set_pointer(handle, CURLOPT_ERRORBUFFER, errorText)
    curl_set_pointer(handle, CURLOPT_HTTPHEADER, headerList)
    curl_set_number(handle, CURLOPT_NOSIGNAL, 1)
    curl_set_number(handle, CURLOPT_FOLLOWLOCATION, settings.followsRedirects ? 1 : 0)
    curl_set_number(handle, CURLOPT_MAXREDIRS, 3)
    curl_set_number(handle, CURLOPT_CONNECTTIMEOUT, 10)
    curl_set_number(handle, CURLOPT_TIMEOUT, settings.seconds)
    curl_set_number(handle, CURLOPT_LOW_SPEED_LIMIT, 1)
    curl_set_number(handle, CURLOPT_LOW_SPEED_TIME, 10)
    curl_set_number(handle, CURLOPT_MAXFILESIZE, limit)
    // With HTTP/2 a request that times out leaves its connection open, so a dead one would be used again and again.
    curl_set_number(handle, CURLOPT_HTTP_VERSION, curl_http_1_1)
    // Otherwise dropping a request waits for its name to be looked up, and holds up all the others.
    curl_set_number(handle, CURLOPT_QUICK_EXIT, 1)
  }

  private func installCallbacks() {
    let owner = Unmanaged.passUnretained(self).toOpaque()
    curl_set_pointer(handle, CURLOPT_WRITEDATA, owner)
    curl_set_pointer(handle, CURLOPT_HEADERDATA, owner)
    curl_set_callback(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, owner in
      Transfer.at(owner)?.take(body: UnsafeRawBufferPointer(start: bytes, count: count)) == true ? count : 0
    }
    curl_set_callback(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, owner in
      Transfer.at(owner)?.take(header: UnsafeRawBufferPointer(start: bytes, count: count))
      return count
    }
  }

  private static func at(_ pointer: UnsafeMutableRawPointer?) -> Transfer? {
    pointer.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
  }

  /// False past the limit.
  private func take(body bytes: UnsafeRawBufferPointer) -> Bool {
    guard response.body.count + bytes.count <= limit else { return false }
    response.body += bytes
    return true
  }

  private func take(header line: UnsafeRawBufferPointer) {
    let parts = String(decoding: line, as: UTF8.self).split(separator: ":", maxSplits: 1)
    guard parts.count == 2, response.headers.count < Self.mostHeaders else { return }
    response.headers[parts[0].lowercased()] = parts[1].split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }
}
