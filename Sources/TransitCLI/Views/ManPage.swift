import TransitBase

/// transit(1), from the table of commands.
enum ManPage {
  static var text: String {
    let commands = Command.Group.allCases.flatMap { group in
      [".SH " + group.rawValue.uppercased()] + Command.all.filter { $0.group == group }.flatMap(section)
    }
    let opening = [
      #".TH TRANSIT 1 "" "transit \#(Product.version)" "Transit Manual""#, ".nh", ".ad l",
      ".SH NAME", #"transit \- a task tracker that lives in your git repository"#,
      ".SH SYNOPSIS", ".B transit", escaped("[COMMAND] [OPTION]…"), ".SH DESCRIPTION",
      "Each task is a Markdown file in .transit, and each change is one commit. With no command, it opens the board.",
    ]
    let parts = [
      opening, example(Help.gettingStarted), paragraphs(Help.taskNote + " " + Help.conventions),
      [".SH OPTIONS"], entries(Option.global), commands,
      [".SH SEE ALSO", ".BR git (1),", "and the pages in share/doc/transit."],
    ]
    return parts.joined().joined(separator: "\n")
  }

  private static func section(for command: Command) -> [String] {
    let heading = [
      #".SS "\#(escaped((["transit", command.name] + command.operands.map(\.usage)).joined(separator: " ")))""#,
      escaped(command.summary + "."),
    ]
    return heading + paragraphs(command.details) + entries(command.options) + example(command.examples)
  }

  private static func paragraphs(_ text: String) -> [String] {
    text.lines.filter { !$0.isEmpty }.flatMap {
      $0.hasPrefix("- ") ? [#".IP \(bu 2"#, escaped(String($0.dropFirst(2)))] : [".PP", escaped($0)]
    }
  }

  private static func entries(_ options: [Option]) -> [String] {
    options.flatMap { [".TP", #"\fB\#(escaped($0.synopsis))\fR"#, escaped($0.help)] }
  }

  private static func example(_ lines: [String]) -> [String] {
    [".PP", ".RS 4", ".EX"] + lines.map(escaped) + [".EE", ".RE"]
  }

  /// Left as they are, roff would turn hyphens and quotes into signs that no shell takes.
  private static func escaped(_ text: String) -> String {
    let special: [Unicode.Scalar: String] = [
      "\\": #"\e"#, "-": #"\-"#, "'": #"\(aq"#, "\"": #"\(dq"#, "~": #"\(ti"#, "`": #"\(ga"#, "…": "...",
    ]
    return (text.hasPrefix(".") ? #"\&"# : "")
      + text.unicodeScalars.map { special[$0] ?? String($0) }.joined()
  }
}
