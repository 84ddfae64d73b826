/// Something wrong at a place in a file.
package struct Problem: Error, Hashable {
  /// Empty until someone who knows the file fills it in.
  package var path = ""
  package let line: Int
  package let cause: String
  package let remedy: Message

  package init(line: Int = 1, _ cause: String, remedy: Message) {
    self.line = line
    self.cause = cause
    self.remedy = remedy
  }

  /// A value that was refused, at the line that holds it.
  package init(line: Int, _ refusal: TransitError) {
    self.init(line: line, refusal.cause, remedy: refusal.remedy)
  }

  package func at(_ path: String) -> Problem {
    var located = self
    located.path = path
    return located
  }

  package var refusal: TransitError {
    TransitError(.invalidFile, "\(path):\(line): \(cause)", remedy: remedy)
  }

  package var message: Message { refusal.message }
}
