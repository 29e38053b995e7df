import Testing

@testable import Wire

struct ProxyTests {
  @Test(arguments: [
    ("feed.test", "*"), ("feed.test", "other.test, FEED.test"), ("a.feed.test", ".feed.test"),
    ("feed.test.", "feed.test"), ("feed.test", "feed.test."), ("127.1.2.3", "127.1.2.3"),
    ("127.1.2.3", "::1,127.0.0.0/8"), ("127.15.0.1", "127.0.0.0/12"), ("::1", "0::1"), ("::1", "::/127"),
  ])
  func aListedHostGoesDirect(host: String, exceptions: String) { #expect(Proxy.isExempt(host, by: exceptions)) }

  @Test(arguments: [
    ("feed.test", ""), ("myfeed.test", "feed.test"), ("feed.test", "a,*"), ("feed.test", "."),
    ("localhost", "127.0.0.0/8"), ("127.0.0.1", "0.0.1"), ("127.16.0.1", "127.0.0.0/12"), ("127.0.0.1", "0.0.0.0/0"),
    ("127.0.0.1", "127.0.0.1/33"), ("127.0.0.1", "127.0.0.1/-1"), ("127.0.0.1", "/"), ("::1", "0.0.0.0/8"),
  ])
  func anyOtherHostTakesTheProxy(host: String, exceptions: String) { #expect(!Proxy.isExempt(host, by: exceptions)) }
}
