package dev.tickswap.agent.trust.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;

/** A gRPC server and its client on loopback, on the relocated Netty, with a deadline on each call. */
public final class GrpcApp implements TimerLibraries.App {
    public static final int CALLS = 100;

    private static final MethodDescriptor<String, String> SHOUT = MethodDescriptor.newBuilder(new Text(), new Text())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("Echo/Shout")
            .build();

    private final Server server;
    private final ManagedChannel channel;

    GrpcApp() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        server = NettyServerBuilder.forAddress(new InetSocketAddress(loopback, 0))
                .addService(ServerServiceDefinition.builder("Echo")
                        .addMethod(SHOUT, ServerCalls.asyncUnaryCall(GrpcApp::shout))
                        .build())
                .build()
                .start();
        channel = NettyChannelBuilder.forAddress(new InetSocketAddress(loopback, server.getPort()))
                .usePlaintext()
                .build();
    }

    @Override
    public void run() throws Exception {
        int right = 0;
        for (int i = 0; i < CALLS; i++) {
            right += call("call " + i, HOURS.toMillis(1)).equals("CALL " + i) ? 1 : 0;
        }
        Tally.result("right answers", right);
        Tally.result("a call that gets none", call("", 100));
        channel.shutdown().awaitTermination(1, HOURS);
        server.shutdown().awaitTermination();
    }

    private String call(String text, long deadlineMillis) {
        try {
            CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(deadlineMillis, MILLISECONDS);
            return ClientCalls.blockingUnaryCall(channel, SHOUT, options, text);
        } catch (StatusRuntimeException e) {
            return e.getStatus().getCode().name();
        }
    }

    private static void shout(String text, StreamObserver<String> reply) {
        if (!text.isEmpty()) {
            reply.onNext(text.toUpperCase(Locale.ROOT));
            reply.onCompleted();
        }
    }

    private static final class Text implements MethodDescriptor.Marshaller<String> {
        @Override
        public InputStream stream(String text) {
            return new ByteArrayInputStream(text.getBytes(UTF_8));
        }

        @Override
        public String parse(InputStream in) {
            try {
                return new String(in.readAllBytes(), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
