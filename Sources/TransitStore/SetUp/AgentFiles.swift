import TransitBase
import TransitJSON
import TransitSystem

/// The files by which a project's coding agents learn of Transit. Whatever else they hold stays, byte for byte.
package struct AgentFiles {
  package struct Outcome {
    package let path: String
    package let isChanged: Bool
  }

  private static let opening = "<!-- transit:begin -->"
  private static let closing = "<!-- transit:end -->"
  private static let paragraph = """
    Tasks are in Transit: use its MCP tools, or `transit … --json`. Before you work on a task, claim it under a name that no other
    worker uses (`transit claim 42 --as NAME`, or `transit next --claim --as NAME`), and claim it again every hour. If it is already
    claimed, take another. Put its number, such as T-42, in your commit messages, and `Fixes T-42` in the one that completes it.
    Add a task for anything you find and leave. When a spec is finished, set `ready-for-implementation`; when code is, comment on
    what you did and set `ready-for-review`. Do not set `done`. If you stop early, say why in a comment and run
    `transit release 42 --as NAME`.
    """
  private static let server = #""transit": {"command": "transit", "args": ["mcp"]}"#

  private let directory: String

  /// - Parameter isNamed: Whether the user named the tracker. If not, one that is kept elsewhere leaves the files to the caller's repository.
  package init(for workspace: Workspace, isNamed: Bool) throws {
    let code = try isNamed ? nil : workspace.checkout.codeRepository().workTree
    directory = code.flatMap { Path.relative(workspace.site, to: $0) == nil ? $0 : nil } ?? workspace.site
  }

  /// Both files are checked before either is written.
  package func install() throws -> [Outcome] {
    let edits = try [("AGENTS.md", Self.withParagraph), (".mcp.json", Self.withServer)].map { name, change in
      let path = Path.join(directory, name)
      do {
        let old = try text(at: path)
        return (path: path, old: old, new: try change(old))
      } catch {
        throw Problem(error).at(path)
      }
    }
    return try edits.map { path, old, new in
      if !new.isIdentical(to: old) { try Path.write(Array(new.utf8), to: path) }
      return Outcome(path: path, isChanged: !new.isIdentical(to: old))
    }
  }

  /// Empty where there is no file. AGENTS.md is often a link to CLAUDE.md, but a link that was pulled could lead anywhere.
  private func text(at path: String) throws -> String {
    guard Path.exists(path) else { return "" }
    guard let target = try unlessMissing({ try Path.resolve(path) }),
      let inside = Path.relative(target, to: directory), !Path.components(of: inside).contains(".git")
    else { throw Problem("It is a link to no file of this project.", remedy: "Put a file in its place.") }
    let bytes = try Path.read(path, limit: Limits.fileBytes)
    guard let text = String(validating: bytes, as: UTF8.self), !bytes.contains(0) else {
      throw Problem("The text is not UTF-8.", remedy: "Save the file as UTF-8.")
    }
    return text
  }

  private static func withParagraph(_ text: String) throws -> String {
    var lines = text.lines
    let ending = lines[0].utf8.last == 0x0D ? "\r" : ""
    let starts = lines.indices.filter { lines[$0].contains(opening) }
    let ends = lines.indices.filter { lines[$0].contains(closing) }
    if starts.isEmpty, ends.isEmpty {
      let gap = text.isEmpty ? [] : text.utf8.last == 0x0A ? [""] : ["", ""]
      return text + (gap + [opening] + paragraph.lines + [closing]).map { $0 + ending + "\n" }.joined()
    }
    guard starts.count == 1, ends.count == 1, starts[0] < ends[0] else {
      throw Problem(
        line: (starts + ends)[0] + 1, "The marks around Transit's paragraph are not one pair.",
        remedy: "Keep one line \(opening) and, below it, one line \(closing).")
    }
    lines.replaceSubrange((starts[0] + 1)..<ends[0], with: paragraph.lines.map { $0 + ending })
    return lines.joined(separator: "\n")
  }

  /// An entry that is there already may have been adapted, and stays.
  private static func withServer(_ text: String) throws -> String {
    if text.isBlank { return "{\n  \"mcpServers\": {\n    \(server)\n  }\n}\n" }
    let bytes = Array(text.utf8)
    let document = try Result { () throws(TransitError) in try JSON(parsing: bytes) }
      .mapError { Problem($0.cause, remedy: "Mend the file.") }.get()
    if document["mcpServers"]?["transit"] != nil { return text }
    let entry = document["mcpServers"] == nil ? #""mcpServers": {\#(server)}"# : server
    // Writing the document anew would change its layout. Parsing shows which brace is the right one.
    for brace in bytes.indices where bytes[brace] == UInt8(ascii: "{") {
      let rest = bytes[(brace + 1)...]
      let indentation = rest.prefix(while: \.isBlank)
      let comma = rest.dropFirst(indentation.count).first == UInt8(ascii: "}") ? "" : ","
      let candidate = Array(bytes[...brace] + indentation) + Array((entry + comma).utf8) + rest
      if Result(catching: { try JSON(parsing: candidate) }).success?["mcpServers"]?["transit"] != nil {
        return String(utf8: candidate)
      }
    }
    throw Problem("It is no object with an object 'mcpServers' in it.", remedy: "Mend the file.")
  }
}
