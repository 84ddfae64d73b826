import TestSupport
import Testing
import TransitFormat
import TransitModel

@Suite struct LosslessEditTests {
  /// Written as a person might: other keys, comments, quotes and order, and text that is not ASCII above every field.
  static let personal = """
    ---
    # 日本語 🎉 at the top
    owner: {name: Zoë, tags: [a, b]}
    Type:   'bug'   # why
    uuid: 3F2A9C1E-7B1D-4C55-9A40-0D6F5E2B8A11
    notes: |
      kept
      as is

    metadata:
        # about the branch
        git.branch: "fix/login"
        a: one # first
    status: In Progress
    status_changed: 2026-12-03 16:00
    project: Web Site
    id: 42
    created: 2026-12-01
    # the end
    ---
    #   The name

    The description.

    ## Comments
    **Sam** - 2026-12-02 11:00
    >Hello

    """

  private static let styles: [@Sendable (String) -> [UInt8]] = [
    { Array($0.utf8) },
    { Array($0.utf8.dropLast()) },
    { [0xEF, 0xBB, 0xBF] + $0.lines.joined(separator: "\r\n").utf8 },
  ]

  @Test(arguments: 0..<60) func anEditChangesOnlyItsOwnLines(seed: Int) throws {
    var random = Seeded(seed)
    let isWindows = seed % 3 == 2
    var file = try TaskFile(bytes: Self.styles[seed % 3](Self.personal), context: context)
    for _ in 0..<8 {
      let edited = try file.changing { random.change(&$0) }
      let old = file.raw.lines
      let new = edited.raw.lines
      let removed = new.difference(from: old).removals.compactMap { change -> String? in
        if case .remove(_, let line, _) = change { line.trimmed } else { nil }
      }
      #expect(removed.allSatisfy { belongs($0, toChangeFrom: file.task, to: edited.task) }, "\(removed)")
      #expect(edited.bytes.starts(with: file.bytes.prefix(40)))
      #expect(new.dropLast().allSatisfy { $0.utf8.last == 0x0D } == isWindows)
      #expect((edited.bytes.last == 0x0A) == (file.bytes.last == 0x0A))
      for comment in ["# why", "# first", "# about the branch", "# the end"] {
        #expect(edited.raw.contains(comment))
      }
      file = edited
    }
  }

  private func belongs(_ line: String, toChangeFrom old: Task, to new: Task) -> Bool {
    if old.name != new.name {
      return line.utf8.starts(with: "# ".utf8) && line.utf8.reversed().starts(with: old.name.utf8.reversed())
    }
    if old.type != new.type { return line.hasPrefix("Type:") }
    if old.project != new.project { return line.hasPrefix("project:") }
    if old.datedStatus != new.datedStatus { return line.hasPrefix("status") || line.hasPrefix("completed") }
    if old.plan != new.plan {
      return Plan.Field.allCases.contains {
        old.plan.text(of: $0) != new.plan.text(of: $0) && line.hasPrefix($0.key)
      }
    }
    if old.description != new.description {
      return line.isEmpty
        || old.description.lines.contains { $0.trimmed == line || ("\\" + $0).trimmed == line }
    }
    guard let key = new.metadata.changedKeys(since: old.metadata).first, old.metadata[key] != nil else {
      return false
    }
    return line.utf8.starts(with: key.utf8) || line.utf8.first == UInt8(ascii: "\"")
  }

  @Test func anEditKeepsTheStyleOfItsLine() throws {
    let edited = try read(Self.personal).changing {
      $0.type = .chore
      $0.datedStatus = $0.datedStatus.moved(to: .done, at: time("2026-12-04"))
      $0.metadata["git.branch"] = "main"
      $0.metadata["a"] = nil
      $0.metadata["b"] = "two"
    }
    let expected = variant(
      of: Self.personal,
      [
        "'bug'": "'chore'", "fix/login": "main", "a: one # first": "# first\n    b: two",
        "In Progress": "done",
        "2026-12-03 16:00": "2026-12-04T00:00:00Z\ncompleted: 2026-12-04T00:00:00Z",
      ])
    #expect(edited.raw == expected)
  }

  @Test func settingWhatIsAlreadyThereKeepsEveryByte() throws {
    #expect(try read(Self.personal).changing { $0.project = "website" }.raw == Self.personal)
  }

  @Test(arguments: [
    ("metadata: {a: 1, b: 2, c: 3}", "metadata: {b: x, d: \"y, z\"}"),
    ("metadata: {}", "metadata: {b: x, d: \"y, z\"}"),
    ("metadata: # none", "metadata: # none\n  b: x\n  d: y, z"),
    ("metadata: null", "metadata:\n  b: x\n  d: y, z"),
    ("metadata:\n  a: |\n    long\n\n  b:", "metadata:\n\n  b: x\n  d: y, z"),
  ])
  func metadataIsEditedInTheFormItHas(before: String, after: String) throws {
    let edited = try read(variant(["metadata:\n  git.branch: fix/login": before])).changing {
      $0.metadata = Metadata()
      ($0.metadata["b"], $0.metadata["d"]) = ("x", "y, z")
    }
    #expect(edited.raw == variant(["metadata:\n  git.branch: fix/login": after]))
  }
}
