extension Result {
  /// For an attempt whose failure is an answer in itself, or is reported by another path.
  package var success: Success? {
    if case .success(let value) = self { value } else { nil }
  }
}
