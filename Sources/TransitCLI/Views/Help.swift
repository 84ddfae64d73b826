import TransitBase
import TransitTerminal

/// `--help`, from the table of commands.
enum Help {
  static let tagline = "Transit: a task tracker that lives in your git repository."
  static let taskNote =
    "TASK is 42, T-42, a UUID, a UUID's first 8 or more characters, or . for the task of the current branch."
  static let conventions = """
    You can type a status or a type in any case, with spaces or underscores, or shorten it to a unique start. Options may \
    stand anywhere on the line, and -- ends them.

    Results go to standard output, and warnings to standard error. The exit code is 0 for success, 1 when Transit refuses or \
    fails, and 2 for wrong usage. A command that names several tasks changes all of them or none. Colour and questions need \
    a terminal, and NO_COLOR turns colour off.

    Transit uses the tracker in or above the folder that -C or TRANSIT_DIR names. Otherwise it looks in and above the working \
    directory, and then uses the home setting. TRANSIT_NOW, an ISO 8601 time, stands in for the clock. Once Transit is \
    installed, git transit is the same as transit.
    """
  private static let width = 80

  static var version: Output {
    Output(json: ["version": .string(Product.version)], lines: ["transit \(Product.version)"])
  }

  /// Help for one command, for a family such as `project`, or for all.
  static func output(for words: [String]) -> Output {
    let commands = Command.all.filter { $0.words.starts(with: words) }
    let lines =
      words.isEmpty ? overview : commands.count == 1 ? page(for: commands[0]) : page(forFamily: commands)
    return Output(
      json: ["help": .string(lines.map { $0.rendered(.none) }.joined(separator: "\n"))], lines: lines)
  }

  /// Commands that share a row of the overview, to keep it within two screens.
  private static let pairs: [(first: Command, second: Command, summary: String)] = [
    (.start, .done, "Move tasks to in-progress, or to done"),
    (.abandon, .restore, "Give tasks up, or take them back; none is ever deleted"),
    (.tick, .untick, "Tick or clear items of a task's checklist"),
    (.claim, .release, "Take a task so that nobody else does, or give it back"),
    (.importTasks, .exportTasks, "Bring in another tracker's tasks, or print all in full"),
  ]

  private static var overview: [Line] {
    func commands(in group: Command.Group) -> [Command] { Command.all.filter { $0.group == group } }
    let everyday = [Command.Group.look, .change, .share, .setUp].flatMap { group in
      section(group.rawValue, commands(in: group).compactMap(overviewRow))
    }
    let families = [Command.Group.projects, .views, .bridges].map(commands).map { family in
      row(family[0].words[0], family.map { $0.words[1] }.joined(separator: ", "))
    }
    let plumbing = commands(in: .plumbing).map { Line($0.name, Style(.cyan)) }.joined(by: ", ")
    return [Line(tagline), Line("Usage:", .bold) + " transit [COMMAND] [-C DIR] [--json] [OPTION]…"]
      + everyday
      + section("Projects, saved views, and bridges to GitHub or Gitea", families)
      + section(Command.Group.plumbing.rawValue, [plumbing])
      + ["", "New here? Start with: \(gettingStarted[0])", "More on one command: transit COMMAND --help"]
  }

  /// Nil for a command that another row covers.
  private static func overviewRow(for command: Command) -> Line? {
    if command.name == Command.help.name || pairs.contains(where: { $0.second.name == command.name }) {
      return nil
    }
    guard let pair = pairs.first(where: { $0.first.name == command.name }) else {
      return row(command.name, command.summary)
    }
    return row("\(pair.first.name), \(pair.second.name)", pair.summary)
  }

  private static func row(_ name: String, _ summary: String) -> Line {
    Line(name, Style(.cyan)).padded(to: nameWidth + 2) + Line(summary)
  }

  private static let nameWidth = Command.all.map(\.name.count).max() ?? 0

  private static func page(forFamily commands: [Command]) -> [Line] {
    let family = commands[0].words[0]
    return [Line("Usage:", .bold) + " transit \(family) COMMAND [OPTION]…"]
      + section(commands[0].group.rawValue, commands.map { row($0.name, $0.summary) })
      + section("Examples", commands.compactMap(\.examples.first).map { Line($0) })
      + ["", "More on one command: transit \(family) COMMAND --help"]
  }

  static let gettingStarted = [
    "transit init --project Website", "transit add Fix the login page -t bug", "transit start 1", "transit",
  ]

  private static func page(for command: Command) -> [Line] {
    let usage = command.usage.wrapped(to: width - 7)
    let notes = [command.details, command.operands.contains { $0.name == Operand.task.name } ? taskNote : ""]
    return [Line(command.summary + "."), "", Line("Usage:", .bold) + " \(usage[0])"]
      + usage.dropFirst().map { "       \($0)" }
      + notes.filter { !$0.isEmpty }.flatMap { [""] + [Line](text: $0, width: width) }
      + section("Options", table(command.options + Option.global))
      + section("Examples", command.examples.map { Line($0) })
  }

  private static func table(_ options: [Option]) -> [Line] {
    let names = options.map { ($0.letter == nil ? "    " : "") + $0.synopsis }
    let nameWidth = (names.map(\.cells).max() ?? 0) + 2
    return zip(names, options).flatMap { name, option in
      option.help.wrapped(to: width - 2 - nameWidth).enumerated().map { index, text in
        Line(index == 0 ? name : "", Style(.cyan)).padded(to: nameWidth) + Line(text)
      }
    }
  }

  private static func section(_ title: String, _ rows: [Line]) -> [Line] {
    rows.isEmpty ? [] : [""] + .section(title, rows)
  }
}

extension Command {
  static let help = Command(
    name: "help", group: .setUp, summary: "Show help for a command",
    operands: [Operand(name: "COMMAND", isRequired: false, repeats: true)], options: [.manual],
    examples: ["transit help project add", "transit help --man | man -l -"]
  ) { invocation, _ in
    if invocation.has(.manual) {
      return Output(json: ["help": .string(ManPage.text)], lines: ManPage.text.lines.map { Line($0) })
    }
    let words = invocation.values(invocation.command.operands[0])
    guard all.contains(where: { $0.words.starts(with: words) }) else {
      throw ArgumentParser(commands: all).unknownCommand(words)
    }
    return Help.output(for: words)
  }
}

extension Option {
  fileprivate static let manual = Option(name: "man", help: "Print the man page's source")
}
