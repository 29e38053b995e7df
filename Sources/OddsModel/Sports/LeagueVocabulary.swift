/// What the words of a league's or a sport's name say.
public enum LeagueVocabulary {
  /// Two words are looked up joined before either is alone, so "table tennis" is not tennis.
  public static let sports = [Word: Sport](listing: [
    (.esports, "esports esoccer ebasketball efootball srl simulated cs2 dota valorant lol cyber virtual 2k nba2k"),
    (.soccer, "soccer futbol fussball"),
    (.basketball, "basketball basket nba wnba ncaab ncaamb ncaawb ncaaw wncaab cbb wcbb cwbb euroleague eurocup"),
    (.basketball, "fiba acb nbl ncaam gleague"),
    (.americanFootball, "americanfootball collegefootball ncaafootball profootball nfl ncaaf cfb cfl ufl xfl"),
    (.baseball, "baseball mlb milb kbo npb ncaabb"),
    (.iceHockey, "icehockey hockey nhl ahl echl khl shl liiga pwhl iihf ncaah"),
    (.tennis, "tennis atp wta itf wimbledon garros"),
    (.cricket, "cricket ipl t20 odi"), (.rugby, "rugby rugbyleague rugbyunion nrl"), (.handball, "handball"),
    (.volleyball, "volleyball"), (.futsal, "futsal beachsoccer"), (.softball, "softball"), (.lacrosse, "lacrosse"),
    (.fieldHockey, "fieldhockey"), (.australianRules, "afl aussierules australianrules"),
    (.tableTennis, "tabletennis"), (.darts, "darts"), (.snooker, "snooker"), (.fighting, "mma ufc boxing"),
    (.golf, "golf pga lpga"), (.racing, "horseracing greyhoundracing greyhounds"),
  ])

  /// These count only where no word above does, since other sports have a Bundesliga too.
  public static let likelySports = [Word: Sport](listing: [
    (.soccer, "fifa uefa conmebol concacaf caf copa coppa coupe pokal taca facup opencup efl epl mls nwsl wsl ucl uel"),
    (.soccer, "liga laliga ligue lig bundesliga serie eredivisie primera segunda primeira premiership superliga"),
    (.soccer, "premierleague championsleague europaleague conferenceleague nationsleague leagueone leaguetwo"),
    (.soccer, footballDataCodes),
    (.tennis, "open masters challenger"),
  ])

  public static let footballDataCodes = "e0 e1 e2 e3 ec sc0 sc1 sc2 sc3 d1 d2 i1 i2 sp1 sp2 f1 f2 n1 b1 p1 t1 g1"

  public static let circuits = [Word: Circuit](
    listing: [
      (.college, "ncaa college ncaab ncaamb ncaawb ncaaw ncaam wncaab ncaaf ncaah ncaabb cbb wcbb cwbb cfb"),
      (.minor, "milb minor minorleague triplea doublea aaa internationalleague coastleague gleague summerleague"),
      (.minor, "ahl echl cfl ufl xfl"),
      (.major, "nba wnba nfl mlb nhl pwhl leaguebaseball"),
      (.atp, "atp"), (.wta, "wta"), (.kbo, "kbo"), (.npb, "npb"), (.khl, "khl"), (.euroleague, "euroleague"),
    ])

  /// Clubs of different countries share names: Liverpool, Everton, Nacional, River Plate.
  public static let countries = [Word: Circuit](
    listing: [
      "england english eng epl efl e0 e1 e2 e3 ec", "scotland scottish sco sc0 sc1 sc2 sc3",
      "germany german deutsche ger d1 d2", "italy italian ita i1 i2", "spain spanish esp laliga sp1 sp2",
      "france french fra f1 f2", "netherlands dutch ned eredivisie n1", "belgium belgian bel b1",
      "portugal portuguese por p1", "turkey turkish turkiye tur t1", "greece greek gre g1", "austria austrian aut",
      "switzerland swiss swz", "denmark danish dnk", "norway norwegian nor", "sweden swedish swe",
      "finland finnish fin", "poland polish pol", "russia russian rus", "romania romanian rou", "ireland irish irl",
      "usa mls nwsl", "mexico mexican mex", "argentina argentine arg", "brazil brazilian bra", "japan japanese jpn",
      "china chinese chn", "korea korean", "australia australian", "czech czechia", "israel israeli",
      "ukraine ukrainian", "croatia croatian", "hungary hungarian", "serbia", "slovakia", "slovenia", "bulgaria",
      "cyprus", "iceland", "wales", "uruguay", "chile", "colombia", "ecuador", "peru", "paraguay", "bolivia",
      "venezuela", "canada", "saudi", "qatar", "iran", "india", "thailand", "indonesia", "egypt", "morocco", "algeria",
    ].enumerated().map { (.country(UInt8($0)), $1) })

  /// Some sources list a part of the game, or its corners, as a league of its own.
  public static let parts = [Word: Word](
    listing: [
      "1h h1 1sthalf firsthalf halftime", "2h h2 2ndhalf secondhalf", "1q 1stquarter firstquarter",
      "2q 2ndquarter secondquarter", "3q 3rdquarter thirdquarter", "4q 4thquarter fourthquarter",
      "1p 1stperiod firstperiod", "2p 2ndperiod secondperiod", "3p 3rdperiod thirdperiod", "1stset firstset",
      "f5 first5 1st5 5innings", "halves", "quarters", "periods", "inning innings", "regulation", "corners",
      "bookings cards",
    ].map { (Word($0.prefix { $0 != " " }), $0) })

  public static let women = Set(
    Word.all(
      in: """
        w wnba wta wsl nwsl pwhl wpl aflw ncaaw ncaawb wncaab wcbb cwbb uwcl wwc ligaf damallsvenskan elitettan
        toppserien kvindeliga kvinner damer damen vrouwen feminina girls softball
        """))
}
