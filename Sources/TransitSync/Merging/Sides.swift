/// One thing for each of the three inputs of a merge.
struct Sides<Value> {
  var base: Value
  var ours: Value
  var theirs: Value

  var all: [Value] { [base, ours, theirs] }

  func map<Other>(_ transform: (Value) throws -> Other) rethrows -> Sides<Other> {
    Sides<Other>(base: try transform(base), ours: try transform(ours), theirs: try transform(theirs))
  }

  func combined<Other, Combined>(with others: Sides<Other>, _ combine: (Value, Other) throws -> Combined)
    rethrows -> Sides<Combined>
  {
    Sides<Combined>(
      base: try combine(base, others.base), ours: try combine(ours, others.ours),
      theirs: try combine(theirs, others.theirs))
  }
}
