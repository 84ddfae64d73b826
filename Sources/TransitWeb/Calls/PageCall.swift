import TransitAPI
import TransitJSON

/// Something that the page asks of its server. The two are built together, so unlike an operation it may change.
struct PageCall: Sendable {
  enum Access {
    /// It reads the snapshot that the server keeps. Such calls take turns, so each must be quick.
    case sharedSnapshot
    case fresh
  }

  private static let own: [PageCall] = [
    .tracker, .checkout, .syncState, .mergeNotes, .setSyncMode, .report,
    .board, .list, .suggest, .find, .values,
    .task, .preview, .file, .add, .edit, .dropUnlinked,
  ]

  let name: String
  let access: Access
  let run: @Sendable (JSON, Caller) throws -> JSON

  /// One of the page's own, or any operation.
  static func named(_ name: String) -> PageCall? {
    own.first { $0.name == name } ?? Operation.all.first { $0.name == name }.map(PageCall.init)
  }

  init(
    _ name: String, access: Access = .fresh, fields: [Schema.Field] = [],
    perform: @escaping @Sendable (Input, Caller) throws -> JSON
  ) {
    self.name = name
    self.access = access
    run = { input, caller in
      try Schema.object(fields).check(input)
      return try perform(Input(json: input), caller)
    }
  }

  private init(_ operation: Operation) {
    name = operation.name
    access = operation.readsAllTasks ? .sharedSnapshot : .fresh
    run = { try operation.run($0, for: $1) }
  }
}
