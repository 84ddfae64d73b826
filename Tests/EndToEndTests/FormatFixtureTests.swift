import Foundation
import Testing

/// `Tests/Fixtures` holds a tracker made by the commit that released each format, and what that release exported from it.
@Suite struct FormatFixtureTests {
  private func restored() throws -> Sandbox {
    let sandbox = try Sandbox()
    try sandbox.run(
      "cp -R \"$SOURCE/Tests/Fixtures/format-1\" .transit; git init; git add .; git commit -m Tracker")
    return sandbox
  }

  @Test func format1OpensWhole() throws {
    let sandbox = try restored()
    func tasks(_ script: String) throws -> [NSDictionary] {
      try #require(JSONSerialization.jsonObject(with: Data(sandbox.run(script).utf8)) as? [NSDictionary])
    }
    let released = try tasks("cat \"$SOURCE/Tests/Fixtures/format-1.json\"")
    let current = try tasks("transit check; transit export --format json")
    #expect(current.count == released.count && !released.isEmpty)
    // A later release may export further keys.
    for (old, new) in zip(released, current) {
      for (key, value) in old {
        #expect(NSArray(object: value) == NSArray(object: new[key] ?? "missing"), "\(key)")
      }
    }
  }

  @Test func format1GetsItsFormatterSettingsOnce() throws {
    let sandbox = try restored()
    #expect(try sandbox.run("transit commit >&2; git ls-files '*.prettierrc'") == ".transit/.prettierrc")
    #expect(
      try sandbox.run(
        "rm .transit/.prettierrc; transit commit >&2; transit commit >&2; git ls-files '*.prettierrc'") == "")
  }
}
