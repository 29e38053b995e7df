import Platform
import Testing

@Suite(.timeLimit(.minutes(1))) struct ThreadTests {
  @Test func joiningWaitsForTheWorkAndMayBeRepeated() async {
    let gate = StopSignal()
    let isDone = Locked(false)
    let worker = Worker {
      _ = gate.wait(seconds: .infinity)
      isDone.withLock { $0 = true }
    }
    async let first: Void = worker.join()
    gate.raise()
    await worker.join()
    #expect(isDone.withLock { $0 })
    await first
    await worker.join()
  }

  @Test func joiningHoldsNoThreadOfThePool() async {
    let gate = StopSignal()
    let worker = Worker { _ = gate.wait(seconds: .infinity) }
    let joining = Locked(0)
    await withTaskGroup { group in
      for _ in 0..<200 {
        group.addTask {
          joining.withLock { count in
            count += 1
            if count == 200 { gate.raise() }
          }
          await worker.join()
        }
      }
    }
    #expect(gate.isRaised)
  }

  @Test func offloadedWorkMayReturnNothing() async {
    #expect(await offloaded { Int?.none } == nil)
  }

  @Test(arguments: [0.001, 0, -1, -.infinity, .nan])
  func aWaitEndsByItselfUnlessTheSignalIsRaised(seconds: Double) {
    #expect(!StopSignal().wait(seconds: seconds))
  }

  @Test func aStopSignalStaysRaised() {
    let stop = StopSignal()
    stop.raise()
    #expect(stop.wait(seconds: .infinity))
    #expect(stop.wait(seconds: .infinity))
  }

  @Test func aSignalIsReportedUntilItsWatchIsClosed() async {
    // This signal is ignored by default, so it is harmless before and after.
    let heard = Promise<Int32>()
    let watch = SignalWatch([SIGWINCH]) { heard.fulfil($0) }
    kill(getpid(), SIGWINCH)
    #expect(await heard.value == SIGWINCH)
    await watch.close()
    await watch.close()
    var action = sigaction()
    sigaction(SIGWINCH, nil, &action)
    #expect(action.__sigaction_handler.sa_handler == nil)
  }
}
