import TransitSystem

/// A compare-and-swap of one ref, which a `Helper` makes with libgit2.
struct RefSwap {
  /// The helper's exit code.
  enum Outcome: Int32 {
    case swapped = 0
    case lost = 10
    case locked = 11
  }

  let ref: String
  let old: ObjectID?
  let new: ObjectID
  /// For the ref's log, as are the name and address.
  let reason: String
  let name: String
  let email: String

  /// False means that another writer won.
  func run(in helper: ChildProcess) throws -> Bool {
    let fields = [ref, old?.description ?? "", new.description, reason, name, email]
    let result = try helper.finish(input: Repository.list(fields))
    switch Outcome(rawValue: result.status) {
    case .swapped: return true
    case .lost: return false
    case .locked:
      throw GitError("update \(ref)", reason: "its lock file \(ref).lock exists in the git directory")
    case nil: throw GitError("update \(ref)", reason: Git.complaint(in: result))
    }
  }

  /// The helper's side.
  static func serve(_ arguments: [String]) throws -> Outcome {
    guard arguments.count == 1, let store = try LibGit2Store(gitDirectory: arguments[0]) else {
      throw GitError("update a ref", reason: "libgit2 cannot open the repository")
    }
    let request = try StandardStream.input.readToEnd(limit: 1 << 20)
    // Each field ends in a zero, so a request that a kill cut short has too few.
    let fields = request.split(separator: 0, omittingEmptySubsequences: false).dropLast().map {
      String(decoding: $0, as: UTF8.self)
    }
    guard fields.count == 6 else { throw Helper.badRequest }
    return try store.perform(
      RefSwap(
        ref: fields[0], old: fields[1].isEmpty ? nil : ObjectID(fields[1]), new: ObjectID(fields[2]),
        reason: fields[3], name: fields[4], email: fields[5]))
  }
}
