package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.metrics.MetricsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "metrics", description = "Serves a running JVM's timer metrics to Prometheus.")
@SuppressWarnings("NullAway.Init")
final class MetricsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "PID",
            converter = PidConverter.class,
            description = "The JVM. The agent is loaded if it is not there.")
    private long pid;

    @Option(
            names = "--listen",
            required = true,
            paramLabel = "HOST:PORT",
            converter = AddressConverter.class,
            description = "Where to serve /metrics, as 127.0.0.1:9464. Port 0 takes any that is free.")
    private InetSocketAddress address;

    @Mixin
    private final AgentJar agent = new AgentJar();

    @Mixin
    private final LiveSample sample = new LiveSample();

    @Override
    public Integer call() throws InterruptedException {
        AttachModule.require();
        try (TargetJvm jvm = sample.applyTo(agent.connect(pid, spec.commandLine()))) {
            MetricsServer.run(jvm, address, notice -> Tickswap.complain(spec.commandLine(), notice));
        } catch (IOException e) {
            throw new UnusableInputException("cannot follow process " + pid + ": " + e.getMessage(), e);
        }
        return Tickswap.DONE;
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
