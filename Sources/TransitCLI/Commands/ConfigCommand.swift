import TransitBase
import TransitJSON
import TransitStore
import TransitTerminal

extension Command {
  static let config = Command(
    name: "config", group: .setUp, summary: "Show or change settings, such as your home tracker",
    details: """
      With no KEY, lists the settings. With KEY, prints one setting, and with VALUE, changes it.

      To use one tracker from any folder, make it your home tracker: transit config home ~/tasks

      The settings are stored in git config, as transit.KEY:


      """
        + Setting.allCases.map { "- \($0.rawValue): \($0.summary)." }.joined(separator: "\n"),
    operands: [.key, .value], options: [.reset],
    examples: [
      "transit config", "transit config project website", "transit config home ~/tasks",
      "transit config project --unset",
    ]
  ) { invocation, session in
    let value = invocation.value(.value)
    guard !invocation.has(.reset) || (invocation.value(.key) != nil && value == nil) else {
      throw invocation.misuse("--unset needs a KEY and no VALUE.")
    }
    guard let key = invocation.value(.key) else {
      return overview(of: try session.ask { $0.settings() }, width: session.console.width)
    }
    let setting = try Setting(spelled: key.hasPrefix("transit.") ? String(key.dropFirst(8)) : key)
    guard value != nil || invocation.has(.reset) else {
      let current = try session.ask { $0.settings() }[setting]
      return Output(
        json: .object([(setting.rawValue, JSON(current))]), lines: current.map { [Line($0)] } ?? [])
    }
    let change = try session.ask { $0.changeSetting(setting, to: value) }
    let caughtUp = change.hasTurnedSyncOn ? try catchUp(in: session) : []
    return Output(
      json: .object([(setting.rawValue, JSON(change.value))]),
      lines: [Line(setting.rawValue + (change.value.map { " is now \($0)" } ?? " is no longer set"))]
        + caughtUp)
  }

  /// The setting has changed whatever happens here, so a sync that fails is only a warning.
  private static func catchUp(in session: Session) throws -> [Line] {
    switch try session.ask({ $0.catchUp(session.syncOptions) }) {
    case .numbered(let changes):
      return SyncViews(session).lines(for: changes)
    case .synced(let attempt):
      do {
        return try output(for: attempt, in: session).lines()
      } catch {
        session.console.warn(TransitError(error).message)
        return []
      }
    }
  }

  private static func overview(of settings: Settings, width: Int?) -> Output {
    let values = Setting.allCases.map { setting in settings[setting].map { Line($0) } ?? Line("-", .dim) }
    let room = width.map { max(20, $0 - 14 - (values.map(\.cells).max() ?? 0)) }
    let rows = zip(Setting.allCases, values).flatMap { setting, value -> [[Line]] in
      [Line](text: setting.summary, .dim, width: room).enumerated().map {
        $0 == 0 ? [Line(setting.rawValue, .bold), value, $1] : ["", "", $1]
      }
    }
    return Output(
      json: .object(Setting.allCases.map { ($0.rawValue, JSON(settings[$0])) }),
      lines: Table.lines(rows, width: width))
  }
}

extension Operand {
  fileprivate static let key = Operand(name: "KEY", isRequired: false, choices: Setting.names)
  fileprivate static let value = Operand(name: "VALUE", isRequired: false)
}

extension Option {
  fileprivate static let reset = Option(name: "unset", help: "Return KEY to its default")
}
