import TransitBase

/// What came of one call to the service. A refusal and each warning carry their remedies as `Action`s.
package struct Reply<Value> {
  package let result: Result<Value, TransitError>
  package let warnings: [Message]
  package let aftermath: Aftermath

  package func map<Other>(_ transform: (Value) -> Other) -> Reply<Other> {
    Reply<Other>(result: result.map(transform), warnings: warnings, aftermath: aftermath)
  }
}

extension Reply: Sendable where Value: Sendable {}
