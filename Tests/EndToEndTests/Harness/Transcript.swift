import Foundation

/// A shell session as a file. `$ ` starts a command and `> ` continues it. Its output follows, indented;
/// then its standard error after `! `, and its exit code unless that is 0. Other lines are prose.
struct Transcript {
  private let lines: [String]

  init(_ text: String) {
    lines = text.components(separatedBy: "\n").filter { line in
      !["  ", "! ", "[exit "].contains(where: line.hasPrefix)
    }
  }

  /// Runs the commands in one shell, and returns the transcript with what they really printed.
  func replayed(in sandbox: Sandbox) throws -> String {
    let ends = lines.indices.filter {
      isCommand($0) && !(lines.dropFirst($0 + 1).first?.hasPrefix("> ") ?? false)
    }
    var script = "export TRANSIT_NOW=2026-12-03T16:00:00Z; mkdir ../out\n"
    for index in lines.indices where isCommand(index) {
      script += (lines[index].hasPrefix("$ ") ? "{ " : "") + lines[index].dropFirst(2) + "\n"
      let file = "$SANDBOX/out/\(index)"
      if ends.contains(index) { script += "} >\(file).out 2>\(file).err; echo -n $? >\(file).status\n" }
    }
    try sandbox.write(script, to: "../transcript.sh")
    try sandbox.run("bash ../transcript.sh")
    var masks = Masks(root: sandbox.root)
    let replayed = try lines.indices.flatMap { index -> [String] in
      guard ends.contains(index) else { return [lines[index]] }
      func printed(_ stream: String, after prefix: String) throws -> [String] {
        let lines = masks.apply(to: try sandbox.read("../out/\(index).\(stream)")).components(
          separatedBy: "\n")
        return lines.dropLast(lines.last == "" ? 1 : 0).map { prefix + $0 }
      }
      let status = try sandbox.read("../out/\(index).status")
      return try [lines[index]] + printed("out", after: "  ") + printed("err", after: "! ")
        + (status == "0" ? [] : ["[exit \(status)]"])
    }
    return replayed.joined(separator: "\n")
  }

  private func isCommand(_ index: Int) -> Bool {
    lines[index].hasPrefix("$ ") || lines[index].hasPrefix("> ")
  }
}

/// Hides what differs from run to run. Each UUID or commit gets a name of its own, so that a mix-up still shows.
private struct Masks {
  let root: String
  var seen: [Substring] = []

  mutating func apply(to text: String) -> String {
    let plain = text.replacingOccurrences(of: root, with: "$SANDBOX")
      .replacing(/("revision": ?)"[0-9a-z.]+"/) { $0.1 + "\"<revision>\"" }
    return plain.replacing(
      /\b([0-9a-f]{8})(?:-[0-9a-f-]{27}|[0-9a-f]{32})?\b/.wordBoundaryKind(.simple)
    ) { match in
      if !seen.contains(match.1) { seen.append(match.1) }
      return String(format: "<uuid%02d>", seen.prefix { $0 != match.1 }.count + 1)
        + (match.0.count > 8 ? "…" : "")
    }
  }
}
