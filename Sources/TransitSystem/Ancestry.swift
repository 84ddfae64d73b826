/// A process above this one.
package struct Ancestor {
  package let arguments: [String]
  package let workingDirectory: String?

  /// Nearest first, as far as `/proc` shows them. Where there is none, as on macOS, there are none.
  package static var all: some Sequence<Ancestor> {
    sequence(state: "self") { process in
      guard let parent = parent(of: process), parent != "0", let arguments = read("cmdline", of: parent)
      else { return nil }
      process = parent
      let directory: String? =
        if case .success(let path) = Result(catching: { try Path.resolve("/proc/\(parent)/cwd") }) {
          path
        } else { nil }
      return Ancestor(
        arguments: arguments.split(separator: "\0").map(String.init), workingDirectory: directory)
    }
  }

  /// The program's name in `stat` is in brackets, and may hold anything. Its state and its parent follow.
  private static func parent(of process: String) -> String? {
    read("stat", of: process)?.split(separator: ")").last?.split(separator: " ").dropFirst().first.map(
      String.init)
  }

  /// Nil for a process that has ended, or that this user may not look at.
  private static func read(_ name: String, of process: String) -> String? {
    guard
      case .success(let bytes) = Result(catching: {
        try Path.read("/proc/\(process)/\(name)", limit: 1 << 20)
      })
    else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }
}
