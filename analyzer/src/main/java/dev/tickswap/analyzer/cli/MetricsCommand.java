package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.metrics.JvmFinder;
import dev.tickswap.analyzer.metrics.MetricsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.OptionalLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(name = "metrics", description = "Serves a running JVM's timer metrics to Prometheus.")
@SuppressWarnings("NullAway.Init")
final class MetricsCommand extends Subcommand {
    private static final long SEARCH_MILLIS = 2_000;
    private static final long RETRY_MILLIS = 10_000;

    @Parameters(
            paramLabel = "PID|NAME",
            description =
                    "The JVM, or its main class or jar, to follow it across restarts. The agent is loaded if it is not there.")
    private String target;

    @Option(
            names = "--listen",
            required = true,
            paramLabel = "HOST:PORT",
            converter = AddressConverter.class,
            description = "Where to serve /metrics, as 127.0.0.1:9464. Port 0 takes any that is free.")
    private InetSocketAddress address;

    @Mixin
    private final RecordingAgent agent = new RecordingAgent();

    @Override
    public Integer call() throws InterruptedException {
        String name = target.strip();
        // No class starts with a digit, so this is meant to be a pid.
        OptionalLong pid = name.matches("[-+0-9].*|") && !name.endsWith(".jar")
                ? OptionalLong.of(pid(name))
                : OptionalLong.empty();
        AttachModule.require();
        try (MetricsServer server = new MetricsServer(address)) {
            if (pid.isPresent()) {
                serve(server, pid.getAsLong(), "the metrics of process " + pid.getAsLong() + " are at " + server.url());
            } else {
                notice("the metrics of " + name + " are at " + server.url());
                followRestarts(server, new JvmFinder(name, this::notice));
            }
        }
        return Tickswap.DONE;
    }

    private static long pid(String text) {
        try {
            return new PidConverter().convert(text);
        } catch (TypeConversionException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }

    private void followRestarts(MetricsServer server, JvmFinder finder) throws InterruptedException {
        while (true) {
            long pauseMillis = SEARCH_MILLIS;
            OptionalLong pid = finder.next(TargetJvm.list());
            if (pid.isPresent()) {
                try {
                    serve(server, pid.getAsLong(), "following process " + pid.getAsLong());
                } catch (UnusableInputException e) {
                    notice(String.valueOf(e.getMessage()));
                    pauseMillis = RETRY_MILLIS;
                }
                if (server.withdraw()) {
                    finder.leaveAlone(pid.getAsLong());
                }
            }
            Thread.sleep(pauseMillis);
        }
    }

    private void serve(MetricsServer server, long pid, String announcement) throws InterruptedException {
        try (TargetJvm jvm = agent.connect(pid, this::notice)) {
            notice(announcement);
            server.serve(jvm, this::notice);
        } catch (IOException e) {
            throw new UnusableInputException("cannot follow process " + pid + ": " + e.getMessage(), e);
        }
    }

    /** The host is never implied: a port that is open to the network must have been asked for. */
    static final class AddressConverter implements ITypeConverter<InetSocketAddress> {
        @Override
        public InetSocketAddress convert(String text) {
            InetSocketAddress address;
            try {
                URI uri = new URI(null, text.strip(), null, null, null).parseServerAuthority();
                address = new InetSocketAddress(uri.getHost(), uri.getPort());
            } catch (URISyntaxException | IllegalArgumentException e) {
                throw new TypeConversionException("\"" + text + "\" is not HOST:PORT; give 127.0.0.1:9464 for this"
                        + " machine alone, or 0.0.0.0:9464 for every network");
            }
            if (address.isUnresolved()) {
                throw new TypeConversionException("the host \"" + address.getHostString() + "\" is unknown");
            }
            return address;
        }
    }
}
