import Foundation
import TransitBase
import TransitExchange
import TransitModel
import TransitService

extension Scratch {
  /// Paths start at a folder outside the repository.
  func writeExport(_ bytes: some Sequence<UInt8>, to path: String) throws {
    let file = URL(filePath: top + "/exports/" + path)
    try FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(bytes).write(to: file)
  }

  @discardableResult
  func importing(
    _ format: ImportFormat, _ text: String? = nil, at path: String = "export",
    adjusting adjust: (inout ImportRequest) throws -> Void = { _ in }
  ) throws -> Import {
    if let text { try writeExport(text.utf8, to: path) }
    var request = ImportRequest(format, from: top + "/exports/" + path)
    try adjust(&request)
    return try service.importTasks(request, isDryRun: false).result.get()
  }

  func allTasks() throws -> [TransitModel.Task] {
    try service.details(matching: TaskQuery()).result.get().map(\.task)
  }

  /// For each task its name, its status and the planning fields that it has.
  func outlines() throws -> [String] {
    try allTasks().map { task in
      let plan = Plan.Field.allCases.compactMap { field in
        task.plan.text(of: field).map { "\(field.key) \($0)" }
      }
      return ([task.name, task.status.rawValue] + plan).joined(separator: " | ")
    }
  }
}
