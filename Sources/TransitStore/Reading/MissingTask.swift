import TransitBase
import TransitGit
import TransitModel

extension Workspace {
  /// The task that the ledger gave a number to, if its file does not say so: an editor saved it from an old buffer, or
  /// another clone numbered it.
  func provisionalTask(given reference: TaskReference, in scan: TaskScan) throws -> StoredTask? {
    let provisional = scan.tasks.filter { $0.task.number == nil }
    guard let number = reference.number, !provisional.isEmpty, try repositoryIfAny() != nil else {
      return nil
    }
    let owner = try counter().entry(for: number)?.uuid
    return provisional.first { $0.task.uuid == owner }
  }

  /// The refusal for a task that is not here, with where it may be if the ledger knows its number.
  func notFound(_ reference: TaskReference) throws -> TransitError {
    var remedy: Message = "See what there is: \(.listAllTasks)"
    do {
      if let number = reference.number, try repositoryIfAny() != nil,
        let entry = try counter().entry(for: number)
      {
        remedy =
          "\(entry.author) made it on \(environment.zone.day(of: entry.time)). "
          + (try describeLocation(of: number))
      } else if try repositoryIfAny() != nil, try remoteName() != nil {
        remedy = remedy + ". If someone has just added it: \(.sync)"
      }
    } catch let error as GitError {
      warn("The ledger was not consulted. \(error)")
    }
    return TransitError(.taskNotFound, "There is no task \(reference) here.", remedy: remedy)
  }

  private func describeLocation(of number: TaskNumber) throws -> Message {
    let repository = try repository()
    let path = try pathInRepository(Layout.path(for: number))
    let holders = try repository.objects(at: path, on: repository.branches()).map(\.branch)
    if holders.contains(where: \.isCurrent) {
      return
        "Its file was deleted or changed here; bring it back: git checkout HEAD -- \(display(Layout.path(for: number)).shellWord)"
    }
    guard holders.isEmpty else {
      return "It is on another branch: merge or switch to \(holders.prefix(3).map(\.name).listed("or"))."
    }
    return "It may be on another branch, not pushed yet, not pulled yet, or deleted."
  }
}
