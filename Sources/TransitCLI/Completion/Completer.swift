import TransitModel
import TransitService
import TransitStore

/// What may come next on a command line: from the table of commands, and from the tracker itself.
struct Completer {
  typealias Candidate = Vocabulary.Candidate

  /// Stands for the names of files, which each shell finds for itself.
  static let files = ":files"

  private var service: Service

  init(service: Service) { self.service = service }

  /// - Parameter typed: The words after the program's name. The last is the one being typed, and may be empty.
  mutating func candidates(for typed: [String]) -> [Candidate] {
    let current = typed.last ?? ""
    var name = [String]()
    var operands = [String]()
    var pending = Option?.none
    var takesOptions = true
    var command: Command? { Command.all.first { $0.words == name } }
    var options: [Option] { (command?.options ?? []) + Option.global }
    for word in typed.dropLast() {
      if let option = pending {
        if option == .directory { service.directory = word }
        pending = nil
      } else if word == "--" {
        takesOptions = false
      } else if takesOptions, ArgumentParser.isOption(word) {
        let match = ArgumentParser.match(word, in: options)
        if match?.option == .directory { service.directory = match?.value }
        pending = match.flatMap {
          $0.option.value != nil && $0.value == nil ? $0.option : nil
        }
      } else if command == nil {
        name.append(word)
      } else {
        operands.append(word)
      }
    }
    if let pending {
      return values(called: pending.value ?? "", choices: pending.choices, for: command, starting: current)
    }
    if takesOptions, current.hasPrefix("-") {
      guard let (spelling, start) = current.cut(at: "="),
        let option = ArgumentParser.match(spelling, in: options)?.option
      else {
        return options.filter { $0.spelling.hasPrefix(current) }.map { ($0.spelling, $0.help) }
      }
      return values(called: option.value ?? "", choices: option.choices, for: command, starting: start).map {
        $0.word == Self.files ? $0 : (spelling + "=" + $0.word, $0.note)
      }
    }
    guard let command, command.name != Command.help.name else {
      return Self.commandWords(after: command == nil ? name : operands, starting: current)
    }
    // After an operand that repeats, either another or the next kind may follow.
    let first = min(operands.count, command.operands.firstIndex(where: \.repeats) ?? .max)
    return command.operands.dropFirst(first).prefix(operands.count > first ? 2 : 1).flatMap {
      values(called: $0.name, choices: $0.choices, for: command, starting: current)
    }.filter { !operands.contains($0.word) }
  }

  private static func commandWords(after words: [String], starting start: String) -> [Candidate] {
    let commands = Command.all.filter { $0.words.count > words.count && $0.words.starts(with: words) }
    return commands.map { $0.words[words.count] }.uniqued().filter { $0.hasPrefix(start) }.map { word in
      let family = commands.filter { $0.words[words.count] == word }
      return (
        word, family.count == 1 ? family[0].summary : family.compactMap(\.words.last).joined(separator: ", ")
      )
    }
  }

  private func values(called name: String, choices: [String], for command: Command?, starting start: String)
    -> [Candidate]
  {
    if ["DIR", "PATH", "FILE"].contains(name) { return [(Self.files, "")] }
    if name == Option.query.value { return queryEndings(starting: start) }
    if name == Option.sort.value, let mark = start.lastIndex(where: ",-".contains) {
      let kept = start[...mark]
      return values(
        called: name, choices: choices, for: command, starting: String(start.dropFirst(kept.count))
      ).map { (kept + $0.word, $0.note) }
    }
    let fixed = [
      "STATUS": Status.names, "TYPE": TaskType.names,
      "RANGE": DateRange.Relative.names,
    ]
    let words = choices.isEmpty ? fixed[name] : choices
    let all = words?.map { ($0, "") } ?? liveValues(called: name, for: command, starting: start)
    return all.filter { $0.word.folded.hasPrefix(start.folded) }
  }

  /// The whole query again, with each way in which its last word may go on.
  private func queryEndings(starting start: String) -> [Candidate] {
    let cursor = QueryCursor(atEndOf: start)
    return vocabulary.words(at: cursor).map { (cursor.settled + $0.word, $0.note) }
  }

  private func liveValues(called name: String, for command: Command?, starting start: String) -> [Candidate] {
    switch name {
    case Option.view.value: (service.views().result.success ?? []).map { ($0.name, $0.query) }
    case "PROJECT": vocabulary.projects
    case "TASK" where command?.name == Command.restore.name:
      tasks(starting: start, withStatuses: [.abandoned])
    case "TASK": tasks(starting: start, withStatuses: Status.allCases.filter { !$0.isTerminal })
    default: Plan.Field.allCases.first { $0.valueName == name }.map(vocabulary.values) ?? []
    }
  }

  /// Only the tasks that could be offered are asked for, since sorting all would take longer than reading them.
  private func tasks(starting start: String, withStatuses likely: [Status]) -> [Candidate] {
    let condition = start.isEmpty ? .status(likely) : Vocabulary.condition(forTasksStarting: start)
    return vocabulary(of: TaskQuery(condition)).tasks(starting: start) { likely.contains($0.status) }
  }

  private var vocabulary: Vocabulary { vocabulary(of: TaskQuery()) }

  /// A prompt is no place to report a missing or damaged tracker; the command itself will.
  private func vocabulary(of query: TaskQuery) -> Vocabulary {
    Vocabulary(
      tasks: { service.tasks(matching: query).result.success?.tasks ?? [] },
      projects: { service.projects().result.success?.all ?? [] })
  }
}
