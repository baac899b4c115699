package io.spsync.oracle;

import io.spsync.testkit.store.ConversionContract;
import io.spsync.testkit.store.StateContract;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.ValueContract;

/** The stand-in loses every character beyond Latin-1 that is not bound as national text. */
class NationalCharactersTest implements ValueContract, StateContract, ConversionContract {
    @Override
    public StoreFixture newStore() {
        return TestOracle.newStore("WE8ISO8859P1");
    }
}
