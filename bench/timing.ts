/** The processor time that some work takes, on all threads. Other programs disturb it less than they do the clock. */
export async function secondsFor(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
