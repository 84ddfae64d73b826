import Foundation
import TestSupport
import TransitBase
import TransitGit
import TransitModel
import TransitService
import TransitStore
import TransitSystem

/// A real repository in a temporary directory, with its own HOME, and a service that runs in the test's process.
///
/// It starts with a tracker, and one project called Website.
final class Scratch {
  let top: String
  private(set) var service: Service

  var root: String { top + "/work" }

  init(startingTracker: Bool = true) throws {
    let temporary = FileManager.default.temporaryDirectory.path + "/transit-\(UInt64.random(in: 0 ... .max))"
    try Path.createFolder(temporary + "/work")
    top = try Path.resolve(temporary)
    let settings = "[user]\nname = Tester\nemail = tester@example.com\n[init]\ndefaultBranch = main\n"
    try Data(settings.utf8).write(to: URL(filePath: top + "/.gitconfig"))
    var environment = Environment(workingDirectory: top + "/work", fixedTime: nil)
    environment.programs = Self.programs(confinedTo: top)
    service = Service(directory: top + "/work", environment: environment)
    guard startingTracker else { return }
    _ = try service.startTracker(in: root).result.get()
    _ = try service.addProject(ProjectEdit(name: "Website", description: "The site")).result.get()
  }

  /// A failure only leaves a folder behind.
  deinit { _ = Result { try FileManager.default.removeItem(atPath: top) } }

  func workspace() throws -> Workspace { try Workspace(from: root, environment: service.environment) }

  @discardableResult
  func add(_ name: String) throws -> TaskDetail {
    try service.addTask(renaming(to: name)).result.get()
  }

  func task(_ number: Int) throws -> TransitModel.Task {
    try service.task(reference(number)).result.get().detail.task
  }

  @discardableResult
  func git(_ arguments: String...) throws -> String {
    try Git(in: root, programs: service.environment.programs).text(arguments)
  }

  /// Newest first.
  func subjects() throws -> [String] { try git("log", "--format=%s").lines }

  /// Makes a bare repository the remote, and returns its path.
  @discardableResult
  func addRemote() throws -> String {
    try git("init", "--quiet", "--bare", top + "/hub.git")
    try git("remote", "add", "origin", top + "/hub.git")
    return top + "/hub.git"
  }

  /// Paths start at the tracker's folder.
  func read(_ path: String) throws -> String {
    String(decoding: try Data(contentsOf: URL(filePath: root + "/.transit/" + path)), as: UTF8.self)
  }

  func write(_ text: String, to path: String) throws {
    try Data(text.utf8).write(to: URL(filePath: root + "/.transit/" + path))
  }

  func replace(_ old: String, with new: String, in path: String) throws {
    try write(read(path).replacingOccurrences(of: old, with: new), to: path)
  }

  private static func programs(confinedTo top: String) -> Programs {
    var programs = Programs()
    programs.transit = BuiltProgram.path
    for name in ThisProcess.variableNames where ["GIT_", "TRANSIT_", "XDG_"].contains(where: name.hasPrefix) {
      programs.variables.updateValue(nil, forKey: name)
    }
    programs.variables["HOME"] = top
    programs.variables["GIT_CONFIG_NOSYSTEM"] = "1"
    programs.variables["GIT_CEILING_DIRECTORIES"] = top
    return programs
  }
}

func reference(_ number: Int) throws -> TaskReference { try TaskReference(typed: String(number)) }

func renaming(to name: String) -> TaskEdit {
  var edit = TaskEdit()
  edit.name = name
  return edit
}

extension Reply {
  var refusal: TransitError? { if case .failure(let refusal) = result { refusal } else { nil } }
}
