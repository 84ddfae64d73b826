import TransitAPI
import TransitBase
import TransitJSON
import TransitService
import TransitViews

extension Scratch {
  @discardableResult
  func call(_ operation: String, _ input: String = "{}") throws -> JSON {
    let caller = Caller(using: ServiceClient(of: service), isAgent: false, wording: \.shellWords)
    return try Operation.named(operation).run(JSON(parsing: Array(input.utf8)), for: caller)
  }

  /// Nil if the operation succeeds.
  func refusal(of operation: String, _ input: String) throws -> TransitError? {
    do {
      try call(operation, input)
      return nil
    } catch let refusal as TransitError {
      return refusal
    }
  }
}
