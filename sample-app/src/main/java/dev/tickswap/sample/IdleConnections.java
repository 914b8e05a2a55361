package dev.tickswap.sample;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;

/** Clients of an {@link IdleServer}. Nine in ten talk about once a second; the tenth says nothing and is cut off. */
final class IdleConnections {
    /** Only a hang reaches it. */
    private static final int READ_TIMEOUT_MILLIS = 600_000;

    private IdleConnections() {}

    static String perform(Run run) throws InterruptedException, IOException {
        int clients = run.size(200);
        long idleNanos = run.scaledNanos(15_000);
        List<Socket> silent = new ArrayList<>();
        List<Socket> talking = new ArrayList<>();
        try (Scheduler scheduler = Scheduler.open(run, "idle-timeouts");
                IdleServer server = new IdleServer(run, scheduler, idleNanos)) {
            for (int i = 0; i < clients; i++) {
                Socket socket = new Socket();
                (i % 10 == 0 ? silent : talking).add(socket);
                socket.setSoTimeout(READ_TIMEOUT_MILLIS);
                socket.connect(server.address());
            }
            long echoes = talk(run, talking);
            closeAll(talking);
            run.await("silent clients to be closed", idleNanos, () -> server.hasSeenOff(clients));
            for (Socket socket : silent) {
                run.check(socket.getInputStream().read() < 0, "a silent client's connection stayed open");
            }
            return "%d connections, %d echoes, %d closed as idle".formatted(clients, echoes, server.closedAsIdle());
        } finally {
            closeAll(talking);
            closeAll(silent);
        }
    }

    private static long talk(Run run, List<Socket> clients) throws IOException {
        long durationNanos = run.durationNanos(20_000);
        long turns = Math.max(1, durationNanos / run.scaledNanos(1_000)) * clients.size();
        long startNanos = System.nanoTime();
        long echoes = 0;
        for (long turn = 0; turn < turns && System.nanoTime() - startNanos < 2 * durationNanos; turn++) {
            Run.sleepUntil(startNanos + Run.spread(durationNanos, turn, turns));
            int sent = run.random().nextInt(256);
            int received = exchange(clients.get((int) (turn % clients.size())), sent);
            if (received >= 0) {
                run.check(received == sent, "an echo differed from what was sent");
                echoes++;
            }
        }
        return echoes;
    }

    /** The echo, or -1 if the server hung up, as it rightly does when a stall keeps a client quiet for too long. */
    private static int exchange(Socket socket, int sent) throws IOException {
        try {
            socket.getOutputStream().write(sent);
            return socket.getInputStream().read();
        } catch (SocketException e) {
            return -1;
        }
    }

    private static void closeAll(List<Socket> sockets) throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
