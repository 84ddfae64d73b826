import TransitBase
import TransitGit
import TransitSystem

/// Decides which tracker a command means.
package struct TrackerSearch {
  private let environment: Environment

  package init(environment: Environment) { self.environment = environment }

  /// The directory that holds the tracker: `-C`, else `TRANSIT_DIR`, else the nearest upwards, else the user's home tracker.
  package func root(from directory: String?) throws -> String {
    if let directory { return try root(named: directory, by: "-C") }
    if let directory = ThisProcess.variable("TRANSIT_DIR") {
      return try root(named: directory, by: "TRANSIT_DIR")
    }
    if let nearest = Self.nearest(to: environment.workingDirectory) { return nearest }
    if let home = Settings(config: try environment.gitConfig()).home {
      let root = try root(named: home, by: "the setting transit.home")
      // Only a repository in which Transit has worked has this folder.
      if let common = try GitDirectory.common(above: environment.workingDirectory),
        Path.exists(Path.join(common, "transit")),
        try GitDirectory.common(above: root) != common
      {
        environment.warn(
          "This repository's tracker is not checked out here, so this is your home tracker, \(root).")
      }
      return root
    }
    throw TransitError(
      .noTracker, "There is no tracker in \(environment.workingDirectory) or above it.",
      remedy: try GitDirectory.mayBeSparse(above: environment.workingDirectory)
        ? "If this sparse checkout leaves it out: git sparse-checkout add \(Layout.folderName)"
        : "Start one with '\(.startTracker(in: nil))', or name one with \(.argument(.directory)).")
  }

  func root(named directory: String, by source: String) throws -> String {
    guard let root = try unlessMissing({ try Self.resolve(directory) }).flatMap(Self.nearest) else {
      throw TransitError(
        .noTracker, "There is no tracker in \(directory), which \(source) names.",
        remedy: "Correct that, or start one: \(.startTracker(in: directory))")
    }
    return root
  }

  /// Naming the `.transit` folder itself must not follow it, should it be a link.
  static func resolve(_ directory: String) throws -> String {
    guard Path.components(of: directory).last == Layout.folderName else { return try Path.resolve(directory) }
    return try Path.resolve(
      (directory.hasPrefix("/") ? "/" : "./")
        + Path.components(of: directory).dropLast().joined(separator: "/"))
  }

  static func nearest(to directory: String) -> String? {
    Path.ancestors(of: directory).first { Path.exists(Path.join($0, Layout.folderName)) }
  }
}
