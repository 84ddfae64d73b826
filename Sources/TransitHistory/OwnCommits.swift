import TransitGit

/// The commits on the current branch that were made in this work tree, as its reflog tells.
struct OwnCommits {
  /// Starts the line with which an undo names the commit that it took back.
  static let trailer = "Transit-Undoes: "
  private static let reflogLength = 1000

  /// Newest first, without merges, undos and what those have undone.
  private(set) var standing: [(id: ObjectID, subject: String)] = []

  init(in repository: Repository) throws {
    guard try repository.objects.resolve("HEAD") != nil else { return }
    // A rebase gives a commit a new name, but keeps its author, time and subject.
    let mark = "%at %ae %s"
    let reflog = try repository.log([
      "-g", "-\(Self.reflogLength)", "--format=%H%n\(mark)%n%gs", "HEAD", "--",
    ])
    .map(\.lines).filter { $0.count == 3 }
    var marks = Dictionary(reflog.map { ($0[0], $0[1]) }) { first, _ in first }
    let madeHere = reflog.filter { entry in
      ["transit: ", "commit", "revert: ", "cherry-pick: "].contains(where: entry[2].hasPrefix)
    }
    // What was made here later cannot lie behind the first of them, whatever the clocks said.
    guard let first = madeHere.last?[0] else { return }
    let ownMarks = Set(madeHere.map { $0[1] })
    let rebased = reflog.filter { entry in
      ownMarks.contains(entry[1]) && ["(pick): ", "(continue): "].contains { entry[2].contains($0) }
    }
    var own = Set((madeHere + rebased).map { $0[0] })
    for (original, copy) in try repository.replays() where own.contains(original.description) {
      own.insert(copy.description)
      marks[copy.description] = marks[original.description]
    }
    var undone: [String] = []
    let history = try repository.log([
      "--no-merges", "--date-order", "--format=%H%n\(mark)%n%s%n%b", "HEAD", "--not", first + "^@", "--",
    ])
    for lines in history.map(\.lines) where lines.count >= 3 && own.contains(lines[0]) {
      if let line = lines.dropFirst(3).last(where: { $0.hasPrefix(Self.trailer) }) {
        undone += marks[String(line.dropFirst(Self.trailer.count))].map { [$0] } ?? []
      } else if let index = undone.firstIndex(of: lines[1]) {
        undone.remove(at: index)
      } else {
        standing.append((ObjectID(lines[0]), lines[2]))
      }
    }
  }
}
