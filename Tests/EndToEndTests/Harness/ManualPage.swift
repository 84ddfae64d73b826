import Foundation

/// A page of the manual whose `console` blocks are one shell session, which starts in an empty home folder.
///
/// In a block, `$ ` starts a command and `> ` continues it. The other lines are what it printed, on either stream. Between
/// blocks, `<!-- at 2026-12-07T09:00 -->` moves the clock.
struct ManualPage {
  private enum Part {
    case prose(String)
    case command([String])
  }

  private var parts: [Part] = []

  init(_ text: String) {
    var isInBlock = false
    var mayContinue = false
    for line in text.components(separatedBy: "\n") {
      let isContinuation = mayContinue && (line == ">" || line.hasPrefix("> "))
      if !isInBlock || line == "```" {
        isInBlock = line == "```console"
        parts.append(.prose(line))
      } else if line.hasPrefix("$ ") {
        parts.append(.command([line]))
      } else if isContinuation, case .command(let lines) = parts.removeLast() {
        parts.append(.command(lines + [line]))
      }
      mayContinue = isInBlock && (isContinuation || line.hasPrefix("$ "))
    }
  }

  var commandCount: Int { parts.count { if case .command = $0 { true } else { false } } }

  /// The page with what its commands really printed. A command may fail only with an error of Transit's or git's.
  func replayed(in sandbox: Sandbox) throws -> String {
    try sandbox.write(script, to: "../session.sh")
    try sandbox.run("mkdir ../out; bash ../session.sh </dev/null")
    return try parts.enumerated().flatMap { index, part -> [String] in
      switch part {
      case .prose(let line): return [line]
      case .command(let lines):
        let printed = try sandbox.read("../out/\(index)").replacingOccurrences(
          of: sandbox.root + "/home", with: "~")
        guard try sandbox.read("../out/\(index).status") == "0" || printed.contains("error: ") else {
          throw Sandbox.Failure(description: "\(lines[0]) failed:\n\(printed)")
        }
        return lines
          + printed.components(separatedBy: "\n").dropLast(printed.last ?? "\n" == "\n" ? 1 : 0).map {
            $0.replacing(/\ +$/, with: "")
          }
      }
    }.joined(separator: "\n")
  }

  /// Hides UUIDs and commits' names, which differ from run to run.
  static func masked(_ text: String) -> String {
    text.replacing(/\b[0-9a-f]{7,40}(?:-[0-9a-f-]{27})?\b/.wordBoundaryKind(.simple), with: "<id>")
  }

  private var script: String {
    let steps = parts.enumerated().compactMap { index, part -> String? in
      switch part {
      case .prose(let line): return line.wholeMatch(of: /<!-- (at \S+) -->/).map { String($0.1) }
      case .command(let lines):
        let file = "$SANDBOX/out/\(index)"
        let text = lines.map { $0.dropFirst(2) }.joined(separator: "\n")
        return "{ \(text)\n} >\(file) 2>&1; echo -n $? >\(file).status"
      }
    }
    return (["cd", "at 2026-12-03T16:00"] + steps).joined(separator: "\n") + "\n"
  }
}
