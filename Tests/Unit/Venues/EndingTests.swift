import OddsModel
import Testing

/// How a game ended, as each provider marks it.
struct EndingTests {
  private static let uids = [
    "baseball": 1, "football": 20, "basketball": 40, "hockey": 70, "soccer": 600, "tennis": 850,
  ]

  private func espn(
    _ sport: String, name: String = "STATUS_FINAL", detail: String = "Final", period: Int = 0, state: String = "post",
    home: String = "", away: String = ""
  ) throws -> Fixture {
    try SavedReplies(
      """
      {"leagues":[{"uid":"s:\(Self.uids[sport] ?? 0)"}],"events":[{"id":"7","date":"2030-05-04T19:00Z",
       "status":{"period":\(period),"type":{"state":"\(state)","name":"\(name)","detail":"\(detail)"}},
       "competitions":[{"competitors":[{\(away)"homeAway":"away","team":{"displayName":"Owls"}},
                                       {\(home)"homeAway":"home","team":{"displayName":"Foxes"}}]}]}]}
      """
    ).fixture
  }

  private func side(_ score: Int, _ periods: String...) -> String {
    #""score":"\#(score)","linescores":\#(jsonList(periods.map { #"{"displayValue":"\#($0)"}"# })),"#
  }

  @Test(
    arguments: [
      ("basketball", "STATUS_FINAL", "Final", 4, nil), ("basketball", "STATUS_FINAL", "Final", 2, nil),
      ("basketball", "STATUS_FINAL", "Final/2OT", 6, "overtime"), ("football", "STATUS_FINAL", "Final", 5, "overtime"),
      ("football", "STATUS_FINAL", "Final", 3, "shortened"), ("football", "STATUS_FORFEIT", "Forfeit", 0, "forfeit"),
      ("hockey", "STATUS_FINAL", "Final/OT", 4, "overtime"), ("hockey", "STATUS_FINAL_OT", "Final/SO", 5, "shootout"),
      ("baseball", "STATUS_FINAL", "Final/10", 10, "overtime"), ("baseball", "STATUS_FINAL", "Final", 7, "shortened"),
      ("baseball", "STATUS_FINAL", "Final", 9, nil), ("soccer", "STATUS_FULL_TIME", "FT", 2, nil),
      ("soccer", "STATUS_FINAL_AET", "AET", 4, "extra time"), ("soccer", "STATUS_FINAL_PEN", "FT-Pens", 5, "penalties"),
      ("tennis", "STATUS_FINAL", "Final", 5, nil), ("tennis", "STATUS_RETIRED", "Retired", 2, "retirement"),
      ("tennis", "STATUS_WALKOVER", "Walkover", 0, "walkover"),
      ("soccer", "STATUS_AWARDED", "Awarded", 2, "STATUS_AWARDED"), ("hockey", "STATUS_FINAL", "Final/2", 3, "Final/2"),
    ] as [(String, String, String, Int, String?)])
  func espnsMarksAreTranslated(sport: String, name: String, detail: String, period: Int, ending: String?) throws {
    #expect(try espn(sport, name: name, detail: detail, period: period).ending == ending)
  }

  @Test func aGameInPlayHasNoEnding() throws {
    #expect(try espn("hockey", name: "STATUS_IN_PROGRESS", detail: "OT", period: 4, state: "in").ending == nil)
  }

  @Test(arguments: [("rain-after.json", "shortened"), ("pm-extra-time.json", "overtime")])
  func reportedEndingsAreRead(file: String, ending: String) throws {
    #expect(try SavedReplies(files: [fixtureBytes("faults/" + file)]).fixture.ending == ending)
  }

  @Test(
    arguments: [
      ("FT", nil), ("VFT", nil), ("FT OT", "overtime"), ("F/SO", "shootout"), ("FT NR", "FT NR"), ("CAN", nil),
    ]
      as [(String, String?)])
  func bothPolymarketsMarkItInThePeriod(period: String, ending: String?) throws {
    let event = """
      "id":"1","slug":"nhl-owl-fox","title":"Owls vs. Foxes","startTime":"2030-05-04T19:00:00Z","ended":true,
      "period":"\(period)"
      """
    let winner = #"{"sportsMarketType":"moneyline","outcomes":["Owls","Foxes"]}"#
    #expect(try SavedReplies(#"{\#(event),"markets":[\#(winner)]}"#).fixture.ending == ending)
    #expect(try SavedReplies(#"{"events":[{\#(event),"markets":[],"marketCounts":{}}]}"#).fixture.ending == ending)
  }

  @Test func periodsHaveTheHomeSideFirstAndTellOfOvertime() throws {
    let fixture = try espn("hockey", home: side(3, "1", "0", "1", "1"), away: side(2, "0", "2", "0", "0"))
    #expect(fixture.periodScores == [Score(1, 0), Score(0, 2), Score(1, 0), Score(1, 0)])
    #expect(fixture.ending == "overtime")
  }

  @Test func anInningThatTheHomeSideDidNotNeedIsNoRuns() throws {
    for home in [side(2, "2"), side(2, "2", "-")] {
      #expect(try espn("baseball", home: home, away: side(1, "0", "1")).periodScores == [Score(2, 0), Score(0, 1)])
    }
  }

  @Test func periodsThatAreIncompleteOrDoNotAddUpAreNotBelieved() throws {
    for home in [side(3, "1", "1", "0"), side(2, "1", "1"), side(2, "1", "1", "x")] {
      #expect(try espn("hockey", home: home, away: side(0, "0", "0", "0")).periodScores.isEmpty)
    }
  }
}
