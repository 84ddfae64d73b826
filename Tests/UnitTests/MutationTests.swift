import TestSupport
import Testing
import TransitFormat
import TransitModel
import TransitSystem

/// Damaged files may be refused, but nothing may crash or hang, and whatever is written must read back.
@Suite struct MutationTests {
  /// `make fuzz` raises the count through `FUZZ_ROUNDS`.
  private static let rounds = ThisProcess.variable("FUZZ_ROUNDS").flatMap { Int($0) } ?? 2000
  private static let seeds = 20

  private static let samples = [
    cleanFile, LosslessEditTests.personal, cleanFile.lines.joined(separator: "\r\n"),
    variant(["metadata:\n  git.branch: fix/login\n---\n\n#": "metadata: {a: 1, b: 'x'}\ntitle: T\n---\n"]),
    variant(["type: bug": "<<<<<<< a\ntype: bug\n||||||| b\n=======\ntype: chore\n>>>>>>> c"]),
    "# A note\n\nText\n",
  ]

  @Test(arguments: 0..<seeds) func readingEditingAndMergingSurviveDamage(seed: Int) throws {
    var random = Seeded(seed)
    var readable = 0
    var refusedEdits = 0
    for _ in 0..<Self.rounds / Self.seeds {
      let original = Array(random.pick(Self.samples).utf8)
      let versions = [random.mutate(original), random.mutate(original)]
      _ = Result { try (ConflictedText(bytes: versions[0]), ConfigFile(bytes: versions[0])) }
      _ = Result { try ProjectFile(bytes: versions[0], key: "key") }
      let files = versions.compactMap { bytes in
        Result {
          try HandwrittenFile(bytes: bytes)?.completed(from: task(1), context: context)
            ?? TaskFile(bytes: bytes, context: context)
        }.success
      }
      for file in files {
        readable += 1
        #expect(try file.updated(to: file.task).bytes == file.bytes)
        var wanted = file.task
        random.change(&wanted)
        let edited = Result { try file.updated(to: wanted) }.success
        refusedEdits += edited == nil ? 1 : 0
        #expect(try edited.map { try TaskFile(bytes: $0.bytes, context: context).task } ?? wanted == wanted)
      }
      if files.count == 2, files[0].task.uuid == files[1].task.uuid {
        try expectValidMerge(of: files.map(\.bytes), base: original)
      }
    }
    #expect(readable > Self.rounds / Self.seeds / 4)
    #expect(refusedEdits * 50 <= readable)
  }

  private func expectValidMerge(of sides: [[UInt8]], base: [UInt8]) throws {
    let results = try [sides, sides.reversed()].map { pair -> [UInt8]? in
      let outcome = try FileMerge(base: base, ours: pair[0], theirs: pair[1], zone: .utc).outcome(
        as: .task, consulting: nil)
      return if case .merged(let bytes, _) = outcome { bytes } else { nil }
    }
    let merged = try #require(results[0], "\(sides.map { String(utf8: $0).debugDescription })")
    #expect(results[1] == merged)
    #expect(throws: Never.self, "\(sides.map { String(utf8: $0).debugDescription })") {
      try TaskFile(bytes: merged, context: context)
    }
  }
}

extension Seeded {
  fileprivate mutating func mutate(_ original: [UInt8]) -> [UInt8] {
    var bytes = original
    for _ in 0...number(0..<3) {
      let place = number(0..<bytes.count + 1)
      let start = bytes[..<place].lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
      let end = bytes[place...].firstIndex(of: 0x0A).map { $0 + 1 } ?? bytes.count
      let line = start..<end
      switch number(0..<7) {
      case 0: bytes.replaceSubrange(place..<min(place + 1, bytes.count), with: [UInt8(number(0..<256))])
      case 1: bytes.removeSubrange(place..<min(place + number(1..<9), bytes.count))
      case 2: bytes.removeSubrange(line)
      case 3: bytes.insert(contentsOf: bytes[line], at: oneIn(2) ? line.lowerBound : bytes.count)
      case 4:
        bytes.insert(
          contentsOf: "\(pick(["extra", "? key", "  deeper", "# note"])): \(awkwardText(multiline: false))\n"
            .utf8, at: line.lowerBound)
      default: bytes.insert(contentsOf: awkwardText(multiline: true).utf8, at: place)
      }
    }
    return bytes
  }
}
