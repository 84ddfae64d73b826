import TransitJSON
import TransitTerminal

/// A command's result in both of its forms. Only the one that is printed is made.
struct Output {
  let json: () throws -> JSON
  let lines: () throws -> [Line]
  var status: Int32 = 0
  /// Whether text that overflows a terminal goes to the user's pager.
  var isPaged = false
  /// Text in a format of its own, printed as it is in place of either form.
  private(set) var document: [UInt8]?

  init(document: [UInt8]) {
    self.init(json: .null, lines: [])
    self.document = document
  }

  init(json: @autoclosure @escaping () throws -> JSON, lines: @autoclosure @escaping () throws -> [Line]) {
    self.json = json
    self.lines = lines
  }
}
