#pragma once

#include "models/design/cipher_spec.h"

namespace aessim::test {

struct OracleAnswer {
  ByteString output;
  ByteString tag;
};

/// What OpenSSL makes of one message. A decryption checks no tag, and in GCM gives none.
OracleAnswer openssl_answer(const CipherSpec& cipher, ByteString input);

/// The cipher of one message in a run: its own key and IV, worked out with OpenSSL's big numbers.
CipherSpec cipher_of_message(CipherSpec cipher, std::uint64_t message, std::uint64_t key_number,
                             std::uint64_t blocks_before);

/// Hex that a test knows to be right.
ByteString bytes_from(const std::string& hex);

}  // namespace aessim::test
