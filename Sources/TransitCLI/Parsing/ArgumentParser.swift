import TransitBase

/// Reads a command line against the table of commands. Options may stand anywhere, and `--` ends them.
struct ArgumentParser {
  let commands: [Command]

  func parse(_ arguments: [String]) throws -> Invocation {
    let (words, rest) = splitCommand(from: arguments)
    let asksForHelp = rest.prefix { $0 != "--" }.contains { $0 == "--help" || $0 == "-h" }
    var invocation = Invocation(
      command: asksForHelp && isFamily(words) ? .help : try command(named: words), words: words)
    guard !asksForHelp else {
      invocation.options = [
        Option.help.name: [], Option.json.name: rest.contains(Option.json.spelling) ? [] : nil,
      ].compactMapValues { $0 }
      return invocation
    }
    var remaining = rest[...]
    var operands = [String]()
    var attached: String?
    var afterWord: String?
    while let argument = remaining.popFirst() {
      if argument == "--" {
        operands += remaining
        break
      }
      if Self.isOption(argument) {
        if !operands.isEmpty { afterWord = afterWord ?? argument }
        try take(argument, from: &remaining, into: &invocation)
        if !argument.hasPrefix("--"), argument.count > 2, !operands.isEmpty { attached = argument }
      } else {
        if let attached, invocation.command.operands.contains(where: \.isName) {
          throw Self.doubt(about: attached, in: invocation)
        }
        invocation.optionBetweenWords = afterWord
        operands.append(argument)
      }
    }
    if !invocation.has(.version) { try assign(operands, to: &invocation) }
    return invocation
  }

  /// For an option with its value attached, between the words of a name.
  private static func doubt(about argument: String, in invocation: Invocation) -> TransitError {
    let option = "\(argument.prefix(2)) \(String(argument.dropFirst(2)).shellWord)"
    return invocation.misuse(
      "\(argument.quoted) could be a word of the name, or the option \(option).",
      advice: "Put the whole name in quotes, or the option after it. ")
  }

  /// The command's words, and every other argument. Only global options may come before those words.
  private func splitCommand(from arguments: [String]) -> (words: [String], rest: [String]) {
    var words = [String]()
    var skipped = [String]()
    var remaining = arguments[...]
    while let argument = remaining.first, words.isEmpty || isFamily(words) {
      if Self.isOption(argument) {
        guard let (option, attached) = Self.match(argument, in: Option.global) else { break }
        let count = option.value != nil && attached == nil ? 2 : 1
        skipped += remaining.prefix(count)
        remaining = remaining.dropFirst(count)
      } else {
        words.append(remaining.removeFirst())
      }
    }
    return (words, skipped + remaining)
  }

  /// Whether these words are only the start of commands' names, as `project` is.
  private func isFamily(_ words: [String]) -> Bool {
    commands.contains { $0.words.count > words.count && $0.words.starts(with: words) }
  }

  private func command(named words: [String]) throws -> Command {
    let implied = words.isEmpty ? ["board"] : isFamily(words) ? words + ["list"] : words
    if let command = commands.first(where: { $0.words == implied }) { return command }
    guard !isFamily(words) else {
      let choices = commands.filter { $0.words.starts(with: words) }.map(\.name)
      throw TransitError(
        .invalidUsage, "\(words.joined(separator: " ").quoted) needs a subcommand.",
        remedy: "Use \(choices.listed("or")).")
    }
    throw unknownCommand(words)
  }

  func unknownCommand(_ words: [String]) -> TransitError {
    let family = words.dropLast()
    let choices = commands.map(\.words).filter { $0.count > family.count && $0.starts(with: family) }.map {
      $0[family.count]
    }
    if words.count == 1, ["delete", "remove", "rm"].contains(words[0]) {
      return TransitError(
        .invalidUsage, "Unknown command \(words[0].quoted).",
        remedy: "No command deletes a task. To drop one: \(.abandon)")
    }
    let nearest = Suggestion.nearest(to: words.last ?? "", among: choices.uniqued())
    let hint = nearest.map { "Did you mean '\((family + [$0]).joined(separator: " "))'? " } ?? ""
    return TransitError(
      .invalidUsage, "Unknown command \(words.joined(separator: " ").quoted).",
      remedy: "\(hint)See them all: \((["transit"] + family + ["--help"]).joined(separator: " "))")
  }

  private func take(
    _ argument: String, from remaining: inout ArraySlice<String>, into invocation: inout Invocation
  ) throws {
    let known = invocation.command.options + Option.global
    guard let (option, attached) = Self.match(argument, in: known) else {
      let typed = argument.cut(at: "=")?.before ?? argument
      let nearest =
        typed.count > 2
        ? Suggestion.nearest(to: String(typed.drop { $0 == "-" }), among: known.map(\.name)) : nil
      let advice =
        nearest.map { "Did you mean '--\($0)'? " }
        ?? (invocation.command.operands.isEmpty ? "" : "If it is text, put -- before it. ")
      throw invocation.misuse("Unknown option \(typed.quoted).", advice: Message(advice))
    }
    guard let valueName = option.value else {
      if attached != nil { throw invocation.misuse("\(option.spelling) takes no value.") }
      invocation.options[option.name] = []
      return
    }
    guard let value = attached ?? remaining.popFirst() else {
      throw invocation.misuse("\(argument) needs a value: \(valueName).")
    }
    guard option.repeats || !invocation.has(option) else {
      throw invocation.misuse("\(option.spelling) is given twice.")
    }
    invocation.options[option.name, default: []].append(value)
  }

  private func assign(_ values: [String], to invocation: inout Invocation) throws {
    let operands = invocation.command.operands
    if let next = operands.filter(\.isRequired).dropFirst(values.count).first {
      // In `import tasks.csv`, it is the format that was left out.
      let misfit = zip(operands, values).first { !$0.choices.isEmpty && !$0.choices.contains($1.folded) }
      let missing = misfit?.0 ?? next
      let advice = missing.choices.isEmpty ? "" : "Use \(missing.choices.listed("or")). "
      throw invocation.misuse("\(missing.name) is missing.", advice: Message(advice))
    }
    var remaining = values[...]
    for (index, operand) in operands.enumerated() {
      let count = operand.repeats ? remaining.count - operands[(index + 1)...].count(where: \.isRequired) : 1
      invocation.operands[operand.name] = Array(remaining.prefix(count))
      remaining = remaining.dropFirst(count)
    }
    if let extra = remaining.first {
      throw invocation.misuse(
        "Unexpected argument \(extra.quoted).",
        advice: operands.isEmpty ? "" : "Put text with spaces in quotes. ")
    }
  }

  /// `-`, `-5`, `- a list item` and `--verbose is ignored` are text.
  static func isOption(_ argument: String) -> Bool {
    let name = argument.utf8.prefix { $0 != UInt8(ascii: "=") }
    let dashes = name.prefix { $0 == UInt8(ascii: "-") }.count
    return (1...2).contains(dashes) && name.dropFirst(dashes).first?.isLetter == true
      && !name.contains(where: \.isBlank)
  }

  /// Reads `--name`, `--name=value`, `-n` or `-nvalue`.
  static func match(_ argument: String, in options: [Option]) -> (option: Option, value: String?)? {
    if argument.hasPrefix("--") {
      let parts = argument.cut(at: "=")
      return options.first { $0.spelling == parts?.before ?? argument }.map { ($0, parts?.after) }
    }
    // `-project` is a slip for `--project`, not `-p roject`.
    guard !options.contains(where: { "-" + $0.name == argument }) else { return nil }
    let value = argument.dropFirst(2)
    return options.first { $0.letter == argument.dropFirst().first }.map {
      ($0, value.isEmpty ? nil : String(value))
    }
  }
}
