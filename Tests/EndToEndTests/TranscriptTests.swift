import Foundation
import TestSupport
import Testing
import TransitBase

@testable import TransitCLI

@Suite struct TranscriptTests {
  private static let folder = "Tests/EndToEndTests/Transcripts"

  static func names() throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: Baseline.repository + "/" + folder).sorted()
  }

  @Test(arguments: try names()) func replay(name: String) throws {
    let path = Self.folder + "/" + name
    try Baseline.check(Transcript(Baseline.read(path)).replayed(in: Sandbox()), against: path)
  }

  @Test func everyCommandAndErrorCodeIsInATranscript() throws {
    let text = try Self.names().map { try Baseline.read(Self.folder + "/" + $0) }.joined()
    let wanted =
      Command.all.map { "transit \($0.name)" }
      + TransitError.Code.allCases.map { #"{"error":"\#($0.rawValue)","hint":""# }
    #expect(wanted.filter { !text.contains($0) } == [])
  }
}
