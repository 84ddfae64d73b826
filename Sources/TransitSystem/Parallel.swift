import CSystem
import Synchronization

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Work on a thread of its own, which starts sooner than a pool does.
final class BackgroundWork {
  private final class Job {
    let body: () -> Void

    init(_ body: @escaping () -> Void) { self.body = body }
  }

  private var thread: pthread_t?

  /// Where no thread can be had, the work is done at once.
  init(_ body: @escaping @Sendable () -> Void) {
    let job = Unmanaged.passRetained(Job(body))
    let handle = UnsafeMutablePointer<pthread_t>.allocate(capacity: 1)
    defer { handle.deallocate() }
    if transit_start_thread(
      handle, { $0.map { Unmanaged<Job>.fromOpaque($0) }?.takeRetainedValue().body() }, job.toOpaque())
    {
      thread = handle.pointee
    } else {
      job.takeRetainedValue().body()
    }
  }

  deinit { wait() }

  func wait() {
    if let thread { pthread_join(thread, nil) }
    thread = nil
  }
}

extension Array where Element: Sendable {
  /// Like `map`, on all cores. A result must not hold an open file.
  package func parallelMap<Value: Sendable>(_ transform: @escaping @Sendable (Element) -> Value) -> [Value] {
    let shared = SharedResults<Value>(count: count)
    let work: @Sendable () -> Void = {
      while case let index = shared.next.add(1, ordering: .relaxed).oldValue, index < count {
        let value = transform(self[index])
        shared.values.withLock { $0[index] = value }
      }
    }
    let helpers = (0..<Swift.min(count, ThisProcess.coreCount)).dropFirst().map { _ in
      BackgroundWork {
        transit_take_own_descriptors()
        work()
      }
    }
    work()
    for helper in helpers { helper.wait() }
    return shared.values.withLock { $0.compactMap { $0 } }
  }
}

extension Range<Int> {
  /// Like `map`, on all cores once there is enough to share, for steps that are too small to hand out one by one.
  package func parallelMapInRuns<Value: Sendable>(_ transform: @escaping @Sendable (Int) -> Value) -> [Value]
  {
    let length = 256
    return Array(stride(from: lowerBound, to: upperBound, by: length))
      .parallelMap { ($0..<Swift.min($0 + length, upperBound)).map(transform) }.flatMap { $0 }
  }
}

private final class SharedResults<Value: Sendable>: Sendable {
  let next = Atomic(0)
  let values: Mutex<[Value?]>

  init(count: Int) { values = Mutex(Array(repeating: nil, count: count)) }
}
