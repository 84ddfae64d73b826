import Foundation

/// Compares text with a file in the repository. `make record` rewrites the file instead, and still fails.
package enum Baseline {
  package struct Mismatch: Error, CustomStringConvertible {
    package let description: String
  }

  package static let repository = URL(filePath: #filePath).deletingLastPathComponent().appending(
    path: "../.."
  ).standardized.path

  package static func read(_ path: String) throws -> String {
    String(decoding: try Data(contentsOf: URL(filePath: repository + "/" + path)), as: UTF8.self)
  }

  package static func check(_ actual: String, against path: String) throws {
    let expected = FileManager.default.fileExists(atPath: repository + "/" + path) ? try read(path) : ""
    if actual == expected { return }
    if ProcessInfo.processInfo.environment["RECORD"] != nil {
      try Data(actual.utf8).write(to: URL(filePath: repository + "/" + path))
      throw Mismatch(description: "Recorded \(path). Review it with git diff.")
    }
    let changes = actual.components(separatedBy: "\n").difference(
      from: expected.components(separatedBy: "\n")
    ).map {
      switch $0 {
      case .remove(let line, let text, _): "\(line + 1) - \(text)"
      case .insert(let line, let text, _): "\(line + 1) + \(text)"
      }
    }
    throw Mismatch(
      description: "\(path) differs; if that is right, run make record.\n" + changes.joined(separator: "\n"))
  }
}
