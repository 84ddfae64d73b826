import TransitBase
import TransitModel

/// A command line, sorted into a command, its operands and its options.
struct Invocation {
  let command: Command
  /// The words that named the command: none for the bare program.
  let words: [String]
  var operands: [String: [String]] = [:]
  var options: [String: [String]] = [:]
  /// Whether a range stood among its tasks, which counts as several however few it held.
  var hasRange = false
  /// The first option that has operands both before and after it.
  var optionBetweenWords: String?

  func has(_ option: Option) -> Bool { options[option.name] != nil }

  func value(_ option: Option) -> String? { values(option).last }

  func values(_ option: Option) -> [String] { options[option.name] ?? [] }

  func value(_ operand: Operand) -> String? { values(operand).first }

  func values(_ operand: Operand) -> [String] { operands[operand.name] ?? [] }

  /// An operand that the parser has already insisted on.
  func required(_ operand: Operand) -> String { value(operand) ?? "" }

  func task() throws -> TaskReference { try TaskReference(typed: required(.task)) }

  func optionalTask() throws -> TaskReference? { try value(.optionalTask).map(TaskReference.init(typed:)) }

  func tasks() throws -> [TaskReference] { try values(.tasks).map(TaskReference.init(typed:)) }

  /// Statuses, types and the like, given one to an option or with commas between.
  func keywords<Word: Keyword>(_ option: Option) throws -> [Word] {
    try values(option).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }.map {
      try Word(abbreviated: String($0))
    }
  }

  func count(_ option: Option) throws -> Int? {
    guard let text = value(option) else { return nil }
    guard let count = Int(digits: text.utf8) else {
      throw misuse("\(option.spelling) needs a whole number, not \(text.quoted).")
    }
    return count
  }

  func misuse(_ cause: String, advice: Message = "") -> TransitError {
    TransitError(
      .invalidUsage, cause,
      remedy: advice + (words.isEmpty ? "See: transit --help" : "Usage: \(command.briefUsage)"))
  }

  func requireSomeChange() throws {
    guard command.options.contains(where: { $0 != .noCommit && has($0) }) else {
      throw misuse("No option says what to change.")
    }
  }
}
