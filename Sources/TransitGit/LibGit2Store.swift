import CGit2
import TransitBase
import TransitSystem

nonisolated(unsafe) private let libgit2 = transit_load_libgit2()

/// Objects and refs through libgit2. It never sees the index or the work tree, where it would ignore filters.
final class LibGit2Store: ObjectStore {
  private let repository: Handle
  private let gitDirectory: String
  private let programs: Programs
  private var waitingHelper: ChildProcess?

  /// Nil where libgit2 cannot open the repository: SHA-256, reftable and other extensions.
  init?(gitDirectory: String, programs: Programs = Programs()) throws {
    try Self.loadLibrary()
    var pointer: OpaquePointer?
    guard
      libgit2.git_repository_open_ext(&pointer, gitDirectory, GIT_REPOSITORY_OPEN_NO_SEARCH.rawValue, nil)
        == 0
    else { return nil }
    repository = Handle(pointer, free: libgit2.git_repository_free)
    self.gitDirectory = gitDirectory
    self.programs = programs
  }

  static func loadLibrary() throws {
    guard let failure = libgit2.failure else { return }
    throw TransitError(missingLibrary: "libgit2", reason: String(cString: failure))
  }

  func resolve(_ ref: String) throws -> ObjectID? {
    var id = git_oid()
    return try found("read \(ref)", libgit2.git_reference_name_to_id(&id, repository.pointer, ref))
      ? ObjectID(id) : nil
  }

  func tree(of commit: ObjectID) throws -> ObjectID {
    try lookUp(commit, GIT_OBJECT_COMMIT).use { ObjectID(at: libgit2.git_commit_tree_id($0)) }
  }

  func entry(at path: ExactPath, in tree: ObjectID) throws -> TreeEntry? {
    var pointer: OpaquePointer?
    let code = try lookUp(tree, GIT_OBJECT_TREE).use {
      libgit2.git_tree_entry_bypath(&pointer, $0, path.cString)
    }
    guard try found("read \(path.text)", code) else { return nil }
    return Handle(pointer, free: libgit2.git_tree_entry_free).use {
      TreeEntry(
        ObjectID(at: libgit2.git_tree_entry_id($0)),
        mode: Int(libgit2.git_tree_entry_filemode($0).rawValue))
    }
  }

  func blob(_ id: ObjectID) throws -> [UInt8] {
    try lookUp(id, GIT_OBJECT_BLOB).use {
      Array(
        UnsafeRawBufferPointer(
          start: libgit2.git_blob_rawcontent($0), count: Int(libgit2.git_blob_rawsize($0))))
    }
  }

  func writeBlob(_ bytes: [UInt8]) throws -> ObjectID {
    try write(bytes, as: GIT_OBJECT_BLOB)
  }

  func emptyTree() throws -> ObjectID { try write([], as: GIT_OBJECT_TREE) }

  func writeLevel(_ base: ObjectID?, setting entries: [ExactPath: TreeEntry?]) throws -> ObjectID? {
    let source = try base.map { try lookUp($0, GIT_OBJECT_TREE) } ?? Handle(nil, free: libgit2.git_tree_free)
    var pointer: OpaquePointer?
    try check("write a tree", source.use { libgit2.git_treebuilder_new(&pointer, repository.pointer, $0) })
    return try Handle(pointer, free: libgit2.git_treebuilder_free).use { builder in
      for (name, entry) in entries {
        if let entry {
          var id = entry.id.raw
          try check(
            "add \(name.text)",
            libgit2.git_treebuilder_insert(
              nil, builder, name.cString, &id, git_filemode_t(UInt32(entry.mode)))
          )
        } else if libgit2.git_treebuilder_get(builder, name.cString) != nil {
          try check("remove \(name.text)", libgit2.git_treebuilder_remove(builder, name.cString))
        }
      }
      guard libgit2.git_treebuilder_entrycount(builder) > 0 else { return nil }
      var id = git_oid()
      try check("write a tree", libgit2.git_treebuilder_write(&id, builder))
      return ObjectID(id)
    }
  }

  func writeCommit(tree: ObjectID, parents: [ObjectID], message: String, by identity: Identity) throws
    -> ObjectID
  {
    // libgit2's own signatures would trim the names that git gave, and refuse an empty address.
    let headers =
      ["tree \(tree)"] + parents.map { "parent \($0)" } + [
        "author \(identity.author.line)", "committer \(identity.committer.line)",
      ]
    return try write(Array((headers.joined(separator: "\n") + "\n\n" + message).utf8), as: GIT_OBJECT_COMMIT)
  }

  func rawCommit(_ id: ObjectID) throws -> [UInt8] {
    var pointer: OpaquePointer?
    var raw = id.raw
    try check("read object \(id)", database().use { libgit2.git_odb_read(&pointer, $0, &raw) })
    return Handle(pointer, free: libgit2.git_odb_object_free).use {
      Array(
        UnsafeRawBufferPointer(start: libgit2.git_odb_object_data($0), count: libgit2.git_odb_object_size($0))
      )
    }
  }

  func writeRawCommit(_ bytes: [UInt8]) throws -> ObjectID { try write(bytes, as: GIT_OBJECT_COMMIT) }

  func swap(_ ref: String, from old: ObjectID?, to new: ObjectID, reason: String, by identity: Identity)
    throws -> Bool
  {
    let swap = RefSwap(
      ref: try target(of: ref), old: old, new: new, reason: reason, name: identity.committer.name,
      email: identity.committer.email)
    return try Git.waitingOutLocks {
      try swap.run(in: waitingHelper.take() ?? startHelper())
    }
  }

  func prepareToSwap() throws {
    if waitingHelper == nil { waitingHelper = try startHelper() }
  }

  /// It opens the repository, and then waits for one swap.
  private func startHelper() throws -> ChildProcess {
    try programs.helper(.swapRef, [gitDirectory]).start()
  }

  /// Swaps in this process, which must be a `Helper`: a kill here would strand the ref's lock.
  func perform(_ swap: RefSwap) throws -> RefSwap.Outcome {
    try check("set the identity", libgit2.git_repository_set_ident(repository.pointer, swap.name, swap.email))
    var new = swap.new.raw
    // All zeros means "must not exist". Creating the ref without force is not atomic.
    var old = swap.old?.raw ?? git_oid()
    var reference: OpaquePointer?
    let code = libgit2.git_reference_create_matching(
      &reference, repository.pointer, swap.ref, &new, 1, &old, swap.reason)
    libgit2.git_reference_free(reference)
    switch git_error_code(code) {
    case GIT_OK: return .swapped
    case GIT_EMODIFIED, GIT_ENOTFOUND: return .lost
    case GIT_ELOCKED: return .locked
    default: throw GitError("update \(swap.ref)", reason: Self.lastMessage)
    }
  }

  /// The ref that a symbolic ref stands for, or the ref itself.
  private func target(of ref: String) throws -> String {
    var pointer: OpaquePointer?
    guard try found("read \(ref)", libgit2.git_reference_lookup(&pointer, repository.pointer, ref)) else {
      return ref
    }
    return Handle(pointer, free: libgit2.git_reference_free).use {
      libgit2.git_reference_symbolic_target($0).map { String(cString: $0) }
    } ?? ref
  }

  private func write(_ bytes: [UInt8], as type: git_object_t) throws -> ObjectID {
    var id = git_oid()
    try check("write an object", database().use { libgit2.git_odb_write(&id, $0, bytes, bytes.count, type) })
    return ObjectID(id)
  }

  private func database() throws -> Handle {
    var pointer: OpaquePointer?
    try check("open the object database", libgit2.git_repository_odb(&pointer, repository.pointer))
    return Handle(pointer, free: libgit2.git_odb_free)
  }

  private func lookUp(_ id: ObjectID, _ type: git_object_t) throws -> Handle {
    var pointer: OpaquePointer? = nil
    var raw: git_oid = id.raw
    try check("read object \(id)", libgit2.git_object_lookup(&pointer, repository.pointer, &raw, type))
    return Handle(pointer, free: libgit2.git_object_free)
  }

  private func found(_ action: String, _ code: Int32) throws -> Bool {
    if code == GIT_ENOTFOUND.rawValue { return false }
    try check(action, code)
    return true
  }

  private func check(_ action: @autoclosure () -> String, _ code: Int32) throws {
    if code < 0 { throw GitError(action(), reason: Self.lastMessage) }
  }

  private static var lastMessage: String {
    libgit2.git_error_last()?.pointee.message.map { String(cString: $0) } ?? "libgit2 gave no reason"
  }
}

/// The one owner of a libgit2 pointer.
private final class Handle {
  let pointer: OpaquePointer?
  private let free: (OpaquePointer?) -> Void

  init(_ pointer: OpaquePointer?, free: @escaping (OpaquePointer?) -> Void) {
    self.pointer = pointer
    self.free = free
  }

  deinit { free(pointer) }

  func use<Value>(_ body: (OpaquePointer?) throws -> Value) rethrows -> Value {
    try withExtendedLifetime(self) { try body(pointer) }
  }
}

extension ObjectID {
  fileprivate init(_ raw: git_oid) {
    self = withUnsafePointer(to: raw) { ObjectID(at: $0) }
  }

  fileprivate init(at raw: UnsafePointer<git_oid>?) {
    self.init(libgit2.git_oid_tostr_s(raw).map { String(cString: $0) } ?? "")
  }

  fileprivate var raw: git_oid {
    var raw = git_oid()
    _ = libgit2.git_oid_fromstr(&raw, description)
    return raw
  }
}

extension ExactPath {
  fileprivate var cString: [CChar] { bytes.map { CChar(truncatingIfNeeded: $0) } + [0] }
}
