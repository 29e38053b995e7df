import OddsFormats

extension JSON {
  /// Of points or of periods, within bounds where no sum overflows.
  var smallCount: Int? { integer.flatMap(UInt16.init(exactly:)).map(Int.init) }
}
