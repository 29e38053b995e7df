extension String {
  /// Stands on the disk for a text that may hold a secret, and is the same in every run (FNV-1a).
  public var fingerprint: UInt64 { utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 } }
}
