import TransitGit
import TransitSystem
import TransitTerminal

/// The pager that git would use.
enum Pager {
  /// False if there is none, or it is not installed.
  static func show(_ lines: [Line]) throws -> Bool {
    let command = try Git(in: ".").text(["var", "GIT_PAGER"])
    // The shell's own complaint about a missing program would only be noise.
    guard let program = command.words.first, program != "cat",
      try program.contains("=") || Subprocess(["sh", "-c", "command -v " + program]).run().status == 0
    else { return false }
    let support = ColorSupport(of: .output)
    let options = ThisProcess.variable("LESS") ?? "FRX"
    let text = lines.flatMap { ($0.rendered(support) + "\n").utf8 }
    return try Subprocess(["sh", "-c", command], environment: ["LESS": options]).runInForeground(input: text)
      != 127
  }
}
