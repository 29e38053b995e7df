import OddsModel
import Testing

struct KalshiScoreTests {
  private func fixture(_ type: String, _ details: String, home: String = "FOX", away: String = "OWL") throws -> Fixture
  {
    let list = String(decoding: try fixtureBytes("formats/kalshi-scores.jsonl").prefix { $0 != 10 }, as: UTF8.self)
      .replacing(#""FOX","away_team_id":"OWL""#, with: #""\#(home)","away_team_id":"\#(away)""#)
    return try SavedReplies(list, #"{"live_datas":[{"milestone_id":"m1","type":"\#(type)","details":{\#(details)}}]}"#)
      .fixture
  }

  private let points = #""home_points":3,"away_points":1,"#

  @Test(arguments: [
    ("basketball_game", #""period":2,"period_remaining_time":"2:27""#, "Q2 2:27"),
    ("basketball_game", #""period":3,"period_type":"half","period_remaining_time":"0:09""#, "OT 0:09"),
    ("football_game", #""quarter":4,"clock":"11:02""#, "Q4 11:02"),
    ("hockey_match", #""period":3,"period_remaining_time":"5:00""#, "P3 5:00"),
    ("baseball_game", #""inning":7"#, "Inning 7"), ("soccer_tournament_multi_leg", #""time":"90+4'""#, "90+4'"),
  ])
  func eachSportHasItsClock(type: String, details: String, clock: String) throws {
    let game = try fixture(type, points + #""status":"inprogress","# + details)
    #expect(game.status == .live && game.score == "3-1" && game.clock == clock)
  }

  @Test func pointsStayWithTheirTeamAndGoToNoneThatIsNotKnown() throws {
    let details = points + #""status":"live""#
    let crossed = try fixture("basketball_game", details, home: "OWL", away: "FOX")
    #expect(crossed.teamA == "Oakton" && crossed.score == "3-1")
    #expect(try fixture("basketball_game", details, home: "X", away: "Y").score == nil)
  }

  @Test func aCupTiesScoreIsThisGamesOwn() throws {
    let details = #""status":"live","home_aggregate_score":4,"home_same_game_score":0,"away_same_game_score":1"#
    #expect(try fixture("soccer_tournament_multi_leg", details).score == "0-1")
  }

  @Test(arguments: [
    ("basketball_game", 4, "3-1", nil), ("basketball_game", 5, "3-1", "overtime"),
    ("basketball_game", 3, "3-1", "shortened"), ("hockey_match", 3, nil, nil), ("baseball_game", 9, nil, nil),
  ])
  func aFinalScoreIsGivenOnlyWithHowTheGameEnded(type: String, period: Int, score: String?, ending: String?) throws {
    let game = try fixture(type, points + #""status":"closed","period_type":"quarter","period":\#(period)"#)
    #expect(game.status == .finished && game.score == score && game.ending == ending && game.clock == nil)
    #expect(try fixture(type, points + #""status":"closed","period":\#(period)"#).score == nil)
  }
}
