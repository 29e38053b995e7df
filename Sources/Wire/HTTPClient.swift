import CCurl
import Platform

/// Why a request or a socket failed, in words that never hold its URL.
package struct WireError: Error, Equatable, Sendable {
  package let reason: String
  /// The HTTP status with which a socket was refused.
  package var status: Int?

  package init(_ reason: String, status: Int? = nil) {
    self.reason = reason
    self.status = status
  }
}

package struct HTTPResponse: Sendable {
  package var status: Int
  /// Names are in lower case.
  package var headers: [String: String]
  package var body: [UInt8]

  package init(status: Int, headers: [String: String] = [:], body: [UInt8] = []) {
    self.status = status
    self.headers = headers
    self.body = body
  }
}

/// What every request and socket of one source has in common.
package struct ClientSettings: Sendable {
  package var headers: [String: String] = [:]
  package var caFile: String?
  package var replyLimit = Int.max
  package var messageLimit = Int.max
  /// The deadline of a whole request.
  package var seconds = 30

  package init() {}

  /// A GET, or with `json` a POST. Cancelling the task ends it at once.
  package func fetch(_ address: Address, posting json: String? = nil) async throws(WireError) -> HTTPResponse {
    let transfer = Transfer(limit: replyLimit)
    return try await withTaskCancellationHandler {
      await offloaded { transfer.run(address, json: json, settings: self) }
    } onCancel: {
      transfer.cancel()
    }.get()
  }
}

/// One request on libcurl.
///
/// Sound as `@unchecked Sendable`: only the thread in `run` touches the reply, libcurl calls back only within `run`,
/// and `cancel` uses a lock and the one call that libcurl allows from other threads.
private final class Transfer: @unchecked Sendable {
  private static let isReady = curl_global_init(Int(CURL_GLOBAL_ALL)) == CURLE_OK

  private let multi = isReady ? curl_multi_init() : nil
  private let isCancelled = Locked(false)
  private let limit: Int
  private var response = HTTPResponse(status: 0)

  init(limit: Int) { self.limit = limit }

  deinit { curl_multi_cleanup(multi) }

  func cancel() {
    isCancelled.withLock { $0 = true }
    curl_multi_wakeup(multi)
  }

  func run(_ address: Address, json: String?, settings: ClientSettings) -> Result<HTTPResponse, WireError> {
    guard let handle = curl_easy_init(), multi != nil else { return .failure(WireError("libcurl could not start")) }
    let lines =
      settings.headers.map { "\($0): \($1)" } + (json == nil ? [] : ["Content-Type: application/json", "Expect:"])
    let headers = lines.reduce(nil) { curl_slist_append($0, $1) }
    let detail = UnsafeMutablePointer<CChar>.allocate(capacity: Int(CURL_ERROR_SIZE))
    defer {
      curl_multi_remove_handle(multi, handle)
      curl_easy_cleanup(handle)
      curl_slist_free_all(headers)
      detail.deallocate()
    }
    detail.initialize(to: 0)
    curl_set_pointer(handle, CURLOPT_ERRORBUFFER, detail)
    curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
    configure(handle, address, json: json, settings: settings)
    curl_multi_add_handle(multi, handle)

    var running: Int32 = 1
    while curl_multi_perform(multi, &running) == CURLM_OK, running > 0 {
      guard !isCancelled.withLock({ $0 }) else { return .failure(WireError("cancelled")) }
      curl_multi_poll(multi, nil, 0, 1000, nil)
    }
    switch curl_multi_info_read(multi, &running)?.pointee.data.result ?? CURLE_FAILED_INIT {
    case CURLE_OK:
      response.status = curl_get_number(handle, CURLINFO_RESPONSE_CODE)
      return .success(response)
    case CURLE_WRITE_ERROR, CURLE_FILESIZE_EXCEEDED:
      return .failure(WireError("the reply is over the limit of \(limit >> 20) MB"))
    case CURLE_OPERATION_TIMEDOUT: return .failure(WireError("no answer in time"))
    case CURLE_COULDNT_CONNECT:
      let code = Int32(curl_get_number(handle, CURLINFO_OS_ERRNO))
      return .failure(WireError(code == 0 ? "cannot connect" : SystemError(code).description))
    case CURLE_PEER_FAILED_VERIFICATION:
      return .failure(WireError("\(String(cString: detail)); for a private authority, give --ca-file"))
    case let code: return .failure(WireError(String(cString: curl_easy_strerror(code))))
    }
  }

  private func configure(_ handle: UnsafeMutableRawPointer, _ address: Address, json: String?, settings: ClientSettings)
  {
    curl_set_text(handle, CURLOPT_URL, address.text)
    curl_set_text(handle, CURLOPT_PROTOCOLS_STR, address.isSecure ? "https" : "http,https")
    curl_set_text(handle, CURLOPT_ACCEPT_ENCODING, "gzip, deflate")
    if let caFile = settings.caFile { curl_set_text(handle, CURLOPT_CAINFO, caFile) }
    if let json { curl_set_text(handle, CURLOPT_COPYPOSTFIELDS, json) }
    let numbers = [
      (CURLOPT_NOSIGNAL, 1), (CURLOPT_FOLLOWLOCATION, 1), (CURLOPT_MAXREDIRS, 3), (CURLOPT_CONNECTTIMEOUT, 10),
      (CURLOPT_TIMEOUT, settings.seconds), (CURLOPT_LOW_SPEED_LIMIT, 1), (CURLOPT_LOW_SPEED_TIME, 10),
      (CURLOPT_MAXFILESIZE, limit),
    ]
    for (option, value) in numbers { curl_set_number(handle, option, value) }
    for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA] {
      curl_set_pointer(handle, option, Unmanaged.passUnretained(self).toOpaque())
    }
    curl_set_callback(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, owner in
      guard let transfer = owner.map({ Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }),
        transfer.response.body.count + count <= transfer.limit
      else { return 0 }
      transfer.response.body += UnsafeRawBufferPointer(start: bytes, count: count)
      return count
    }
    curl_set_callback(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, owner in
      guard let transfer = owner.map({ Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
      let parts = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self).split(
        separator: ":", maxSplits: 1)
      if parts.count == 2, transfer.response.headers.count < 200 {
        transfer.response.headers[parts[0].lowercased()] = parts[1].split(whereSeparator: \.isWhitespace).joined(
          separator: " ")
      }
      return count
    }
  }
}
