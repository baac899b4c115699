package org.lance.ipc;

/**
 * Keeps Lance 7 quiet. One of its native threads looks up these two methods through the app's class loader, which does
 * not see the add-on, and prints a panic and a stack trace if they are missing. Only asynchronous scans would call them,
 * and SPSync makes none. Delete this with a Lance that has its fix, lance-format/lance#6946.
 */
final class AsyncScanner {
    private AsyncScanner() {}

    void completeTask(long task, long result) {}

    void failTask(long task, String error) {}
}
