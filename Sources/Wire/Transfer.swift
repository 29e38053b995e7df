import CCurl
import Platform

/// One request on libcurl. It stays on its loop's thread.
///
/// The pointers are sound: this object owns all that it lends to the handle, and frees the handle first.
final class Transfer {
  private static let mostHeaders = 200

  let request: HTTPRequest
  let handle: UnsafeMutableRawPointer

  private let curl: Curl
  private let limit: Int
  private let headerList: UnsafeMutablePointer<curl_slist>?
  private let errorText: UnsafeMutablePointer<CChar>
  private var response = HTTPResponse(status: 0)

  init?(_ request: HTTPRequest, settings: ClientSettings, curl: Curl) {
    guard let handle = curl.easy_init() else { return nil }
    self.request = request
    self.handle = handle
    self.curl = curl
    limit = settings.replyLimit
    var lines = settings.headers.map { "\($0): \($1)" }
    if request.body != nil { lines += ["Content-Type: \(settings.postedType)", "Expect:"] }
    headerList = lines.reduce(nil) { curl.slist_append($0, $1) }
    errorText = .allocate(capacity: Int(CURL_ERROR_SIZE))
    errorText.initialize(to: 0)
    configure(settings)
    installCallbacks()
  }

  deinit {
    curl.easy_cleanup(handle)
    curl.slist_free_all(headerList)
    errorText.deallocate()
  }

  func finish(with code: CURLcode) {
    guard code == CURLE_OK else { return request.fail(reason(for: code)) }
    response.status = curl_get_number(curl.functions, handle, CURLINFO_RESPONSE_CODE)
    request.reply.fulfil(.success(response))
  }

  private func reason(for code: CURLcode) -> String {
    switch code {
    case CURLE_WRITE_ERROR, CURLE_FILESIZE_EXCEEDED: return "the reply is over the limit of \(limit >> 20) MB"
    case CURLE_OPERATION_TIMEDOUT: return "no answer in time"
    case CURLE_COULDNT_CONNECT:
      let number = Int32(truncatingIfNeeded: curl_get_number(curl.functions, handle, CURLINFO_OS_ERRNO))
      return number == 0 ? "cannot connect" : SystemError(number).description
    case CURLE_PEER_FAILED_VERIFICATION: return "\(String(cString: errorText)); for a private authority, give --ca-file"
    default: return curl.easy_strerror(code).map { String(cString: $0) } ?? "libcurl failed"
    }
  }

  private func configure(_ settings: ClientSettings) {
    set(CURLOPT_URL, text: request.address.text)
    set(CURLOPT_PROTOCOLS_STR, text: request.address.isSecure ? "https" : "http,https")
    set(CURLOPT_ACCEPT_ENCODING, text: "gzip, deflate")
    if let caFile = settings.caFile { set(CURLOPT_CAINFO, text: caFile) }
    if let body = request.body { set(CURLOPT_COPYPOSTFIELDS, text: body) }
    set(CURLOPT_ERRORBUFFER, pointer: errorText)
    set(CURLOPT_HTTPHEADER, pointer: headerList)
    set(CURLOPT_NOSIGNAL, number: 1)
    set(CURLOPT_FOLLOWLOCATION, number: settings.followsRedirects ? 1 : 0)
    set(CURLOPT_MAXREDIRS, number: 3)
    set(CURLOPT_CONNECTTIMEOUT, number: 10)
    set(CURLOPT_TIMEOUT, number: settings.seconds)
    set(CURLOPT_LOW_SPEED_LIMIT, number: 1)
    set(CURLOPT_LOW_SPEED_TIME, number: 10)
    set(CURLOPT_MAXFILESIZE, number: limit)
    // With HTTP/2 a request that times out leaves its connection open, so a dead one would be used again and again.
    set(CURLOPT_HTTP_VERSION, number: curl_http_1_1)
    // Otherwise dropping a request waits for its name to be looked up, and holds up all the others.
    set(CURLOPT_QUICK_EXIT, number: 1)
  }

  private func set(_ option: CURLoption, number: Int) { curl_set_number(curl.functions, handle, option, number) }
  private func set(_ option: CURLoption, text: String) { curl_set_text(curl.functions, handle, option, text) }
  private func set(_ option: CURLoption, pointer: UnsafeMutableRawPointer?) {
    curl_set_pointer(curl.functions, handle, option, pointer)
  }

  private func installCallbacks() {
    let owner = Unmanaged.passUnretained(self).toOpaque()
    set(CURLOPT_WRITEDATA, pointer: owner)
    set(CURLOPT_HEADERDATA, pointer: owner)
    curl_set_callback(curl.functions, handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, owner in
      Transfer.at(owner)?.take(body: UnsafeRawBufferPointer(start: bytes, count: count)) == true ? count : 0
    }
    curl_set_callback(curl.functions, handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, owner in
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
