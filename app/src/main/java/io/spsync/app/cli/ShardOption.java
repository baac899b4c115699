package io.spsync.app.cli;

import io.spsync.engine.Shard;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code --shard}, for the commands that copy. */
final class ShardOption {
    @Option(
            names = "--shard",
            paramLabel = "I/N",
            converter = Parser.class,
            description = "Only share I of N of the lists, at an Nth of the quota. I starts at 0.")
    Shard value = Shard.WHOLE;

    static final class Parser implements ITypeConverter<Shard> {
        @Override
        public Shard convert(String text) {
            String[] numbers = text.split("/", -1);
            try {
                if (numbers.length == 2) {
                    return new Shard(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
                }
            } catch (IllegalArgumentException noShard) {
                // Explained below.
            }
            throw new TypeConversionException(
                    "'" + text + "' is no shard. The shards of four are 0/4, 1/4, 2/4 and 3/4.");
        }
    }
}
