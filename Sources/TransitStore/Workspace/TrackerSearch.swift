import TransitBase
import TransitGit
import TransitSystem

/// Decides which tracker a command means.
package struct TrackerSearch {
  private let environment: Environment

  package init(environment: Environment) { self.environment = environment }

  /// The tracker that `-C` names, else `TRANSIT_DIR`, else the nearest upwards, else the user's home tracker.
  package func location(from directory: String?) throws -> TrackerLocation {
    if let directory { return try location(named: directory, by: "-C") }
    if let directory = ThisProcess.variable("TRANSIT_DIR") {
      return try location(named: directory, by: "TRANSIT_DIR")
    }
    if let nearest = try TrackerLocation.nearest(to: environment.workingDirectory, in: environment) {
      return nearest
    }
    if let home = Settings(config: try environment.gitConfig()).home {
      let found = try location(named: home, by: "the setting transit.home")
      // Only a repository in which Transit has worked has this folder.
      if let common = try GitDirectory.common(above: environment.workingDirectory),
        Path.exists(Path.join(common, "transit")),
        try GitDirectory.common(above: found.site) != common
      {
        environment.warn(
          "This repository's tracker is not checked out here, so Transit is using your home tracker, \(found.site)."
        )
      }
      return found
    }
    throw TransitError(
      .noTracker, "There is no tracker in \(environment.workingDirectory) or above it.",
      remedy: try GitDirectory.mayBeSparse(above: environment.workingDirectory)
        ? "If this sparse checkout leaves it out: git sparse-checkout add \(Layout.folderName)"
        : "Start one with '\(.startTracker(in: nil))', or name one with \(.argument(.directory)). To use one tracker from any folder: \(.changeSetting("home", to: "DIR"))"
    )
  }

  func location(named directory: String, by source: String) throws -> TrackerLocation {
    let resolved = try unlessMissing { try Self.resolve(directory) }
    guard let found = try resolved.flatMap({ try TrackerLocation.nearest(to: $0, in: environment) }) else {
      throw TransitError(
        .noTracker, "There is no tracker in \(directory), which \(source) names.",
        remedy: "Correct the path, or start a tracker there: \(.startTracker(in: directory))")
    }
    return found
  }

  /// The directory, real and existing, in which a command about a file would be typed.
  ///
  /// - Parameter root: Serves for a file in its repository's `.git`, which says nothing of where the tracker is.
  package static func directory(forFileAt path: String, near root: String) -> String {
    let components = Path.components(of: path)
    func upTo(_ index: Int) -> String { "/" + components[..<index].joined(separator: "/") }
    if let tracker = components.firstIndex(of: Layout.folderName) { return existing(upTo(tracker)) }
    guard let git = components.firstIndex(of: ".git") else { return existing(Path.parent(of: path)) }
    let isLinked = components.dropFirst(git + 1).first == "worktrees" && components.count > git + 3
    let top = existing((isLinked ? workTree(linkedFrom: upTo(git + 3)) : nil) ?? upTo(git))
    return Path.relative(root, to: top) == nil ? top : root
  }

  /// Nil if git's note of it is gone.
  private static func workTree(linkedFrom gitDirectory: String) -> String? {
    Result { try Path.read(Path.join(gitDirectory, "gitdir"), limit: 8192) }.success.map {
      Path.parent(of: Path.join(gitDirectory, String(utf8: $0).trimmed))
    }
  }

  private static func existing(_ path: String) -> String {
    Path.ancestors(of: Path.resolveAsFarAsPossible(path)).first(where: Path.exists) ?? "/"
  }

  /// Naming the `.transit` folder itself must not follow it, should it be a link.
  package static func resolve(_ directory: String) throws -> String {
    guard Path.components(of: directory).last == Layout.folderName else { return try Path.resolve(directory) }
    return try Path.resolve(
      (directory.hasPrefix("/") ? "/" : "./")
        + Path.components(of: directory).dropLast().joined(separator: "/"))
  }

  static func nearest(to directory: String) -> String? {
    Path.ancestors(of: directory).first { Path.exists(Path.join($0, Layout.folderName)) }
  }
}
