import TransitGit
import TransitStore

extension Repository {
  /// The files outside any tracker that some commits touch, submodules included whatever their `ignore` setting.
  func codeTouched(by revisions: [String]) throws -> [String] {
    let options = ["--format=", "--name-only", "--root", "-c", "--ignore-submodules=none", "--no-relative"]
    return try log(options + revisions + ["--"]).map(\.trimmed).uniqued().filter {
      !$0.isEmpty && !Layout.isInTracker($0)
    }
  }

  /// The same for the difference between two commits, which also shows a merge that threw one side's code away.
  func codeThatDiffers(between one: ObjectID, and other: ObjectID) throws -> [String] {
    let options = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"]
    return try git.records(["diff-tree"] + options + [one.description, other.description]).filter {
      !Layout.isInTracker($0)
    }
  }
}
