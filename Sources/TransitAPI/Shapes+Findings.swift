import TransitBase
import TransitJSON
import TransitModel

extension JSON {
  package init(_ finding: Finding, wording: (Action) -> String = \.shellWords) {
    self.init(finding, message: finding.message.text(wording: wording))
  }

  /// Without its remedy, which is no longer needed.
  init(mended finding: Finding) { self.init(finding, message: finding.problem.cause) }

  private init(_ finding: Finding, message: String) {
    let fix: JSON? = finding.fix.map { fix in
      [
        "title": .string(fix.title),
        "edit": fix.edit.map { ["range": JSON($0.range), "text": .string($0.text)] } ?? .null,
      ]
    }
    self = [
      "path": .string(finding.problem.path),
      "line": .integer(finding.problem.line),
      "severity": .string(finding.severity.rawValue),
      "code": .string(finding.kind.rawValue),
      "message": .string(message),
      "range": JSON(finding.range),
      "fix": fix ?? .null,
    ]
  }

  private init(_ range: (start: Finding.Position, end: Finding.Position)) {
    let ends: [JSON] = [range.start, range.end].map {
      ["line": .integer($0.line), "column": .integer($0.column)]
    }
    self = ["start": ends[0], "end": ends[1]]
  }
}
