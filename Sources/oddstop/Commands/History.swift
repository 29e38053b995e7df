@MainActor func runHistory(_ settings: Settings) async throws(Stop) {}
