func runService(_ settings: Settings, arguments: [String]) throws(Stop) {}
