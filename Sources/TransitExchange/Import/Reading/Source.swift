import TransitBase
import TransitFormat
import TransitSystem

package enum ImportFormat: String, Keyword {
  case backlog, beads, taskwarrior, github, csv, json

  package static let noun = "import format"
}

/// A record that was repaired or not taken, and why.
package struct ImportNote {
  package let record: String
  package let text: String
}

/// All that was read from another tracker's files.
struct Source {
  var records: [Record] = []
  var refused: [ImportNote] = []
  /// What was done to the input as a whole.
  var remarks: [String] = []
  /// What the source calls itself. It tells one source's IDs from another's, and may name a project.
  var name: String?

  /// - Parameter path: `-` for standard input.
  static func read(_ format: ImportFormat, at path: String) throws -> Source {
    do {
      switch format {
      case .backlog: return try BacklogReader.read(folderAt: path)
      case .csv: return try CSVReader.read(bytes(at: path))
      case .beads:
        let inside = [".beads/issues.jsonl", "issues.jsonl"].map { Path.join(path, $0) }.first(
          where: Path.exists)
        return try JSONReaders.read(format, from: ForeignText.utf8(of: bytes(at: inside ?? path)))
      case .taskwarrior, .github, .json:
        return try JSONReaders.read(format, from: ForeignText.utf8(of: bytes(at: path)))
      }
    } catch let problem as Problem {
      throw TransitError(
        .invalidInput, "\(path):\(problem.line): \(problem.cause)",
        remedy: problem.remedy + " Nothing was imported.")
    } catch let error as SystemError where error.kind == .tooLarge {
      throw TransitError(
        .invalidInput, "\(path) is over the limit of \(Limits.spelled(Limits.importBytes)).",
        remedy: "Import it in parts.")
    }
  }

  private static func bytes(at path: String) throws -> [UInt8] {
    try path == "-"
      ? StandardStream.input.readToEnd(limit: Limits.importBytes) : Path.read(path, limit: Limits.importBytes)
  }
}
