import TransitBase
import TransitSystem

extension Git {
  /// What the credential helpers have for a protocol, host and path. Nobody is asked, so it may be nothing.
  ///
  /// - Parameter patience: In milliseconds.
  package func storedCredential(for question: [String: String], patience: Int) throws -> [String: String] {
    let input = question.map { "\($0)=\($1)\n" }.joined()
    let result = try withoutPrompts.setting(["GIT_ASKPASS": ""])
      .process(["credential", "fill"], ownSession: true)
      .run(input: Array(input.utf8), patience: .silence(patience))
    guard result.status == 0 else { return [:] }
    return String(utf8: result.output).lines.compactMap { $0.cut(at: "=") }.keyed(by: \.before).mapValues(
      \.after)
  }
}
