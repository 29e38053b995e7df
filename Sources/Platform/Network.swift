/// Sets how many files may be open, as far as the system allows.
package func limitOpenFiles(to count: Int) {
  var limit = rlimit()
  let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
  guard getrlimit(resource, &limit) == 0 else { return }
  limit.rlim_cur = min(limit.rlim_max, rlim_t(count))
  setrlimit(resource, &limit)
}

/// Throws the reason, if there is one, why a server could not listen at this numeric address.
package func checkListening(on host: String, port: Int) throws(SystemError) {
  var hints = addrinfo()
  var found: UnsafeMutablePointer<addrinfo>?
  hints.ai_flags = AI_NUMERICHOST | AI_PASSIVE
  hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
  guard getaddrinfo(host, String(port), &hints, &found) == 0, let address = found?.pointee else {
    throw SystemError(EADDRNOTAVAIL)
  }
  defer { freeaddrinfo(found) }
  let probe = File(descriptor: socket(address.ai_family, address.ai_socktype, 0))
  defer { withExtendedLifetime(probe) {} }
  var isOn: Int32 = 1
  setsockopt(probe.descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, 4)
  guard bind(probe.descriptor, address.ai_addr, address.ai_addrlen) == 0 else { throw SystemError() }
}
