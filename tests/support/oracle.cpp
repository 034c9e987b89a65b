#include "tests/support/oracle.h"

#include <openssl/bn.h>
#include <openssl/evp.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "models/cipher/hex.h"

namespace aessim::test {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL refused");
}

int length_of(const ByteString& bytes) { return static_cast<int>(bytes.size()); }

void add_big_endian(std::uint8_t* number, int bytes, std::uint64_t amount) {
  const std::unique_ptr<BIGNUM, decltype(&BN_free)> sum(BN_bin2bn(number, bytes, nullptr), BN_free);
  BN_add_word(sum.get(), amount);
  BN_mask_bits(sum.get(), 8 * bytes);
  require(BN_bn2binpad(sum.get(), number, bytes) == bytes);
}

std::string openssl_name(const CipherSpec& cipher, Mode mode) {
  return "aes-" + std::to_string(cipher.key_bits) + "-" + std::string(name_of(mode));
}

using CipherContext = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

OracleAnswer cmac_answer(const CipherSpec& cipher, const ByteString& input) {
  ByteString tag(kBlockBytes);
  require(EVP_Q_mac(nullptr, "CMAC", nullptr, openssl_name(cipher, Mode::cbc).c_str(), nullptr,
                    cipher.key.data(), cipher.key.size(), input.data(), input.size(), tag.data(),
                    tag.size(), nullptr) != nullptr);
  tag.resize(static_cast<std::size_t>(cipher.tag_bits / 8));
  return {{}, tag};
}

OracleAnswer ccm_encryption(const CipherSpec& cipher, const ByteString& input) {
  const CipherContext owner(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* context = owner.get();
  // OpenSSL takes a null pointer for another kind of call, so even no data needs a buffer.
  OracleAnswer answer{input, ByteString(static_cast<std::size_t>(cipher.tag_bits / 8))};
  answer.output.push_back(0);
  std::uint8_t* data = answer.output.data();
  int done = 0;
  require(EVP_EncryptInit(context, EVP_get_cipherbyname(openssl_name(cipher, Mode::ccm).c_str()),
                          nullptr, nullptr) == 1);
  require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, length_of(cipher.iv), nullptr) ==
          1);
  require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, length_of(answer.tag), nullptr) == 1);
  require(EVP_EncryptInit(context, nullptr, cipher.key.data(), cipher.iv.data()) == 1);
  require(EVP_EncryptUpdate(context, nullptr, &done, nullptr, length_of(input)) == 1);
  if (!cipher.aad.empty()) {
    require(EVP_EncryptUpdate(context, nullptr, &done, cipher.aad.data(), length_of(cipher.aad)) ==
            1);
  }
  require(EVP_EncryptUpdate(context, data, &done, data, length_of(input)) == 1);
  require(EVP_EncryptFinal_ex(context, data + done, &done) == 1);
  require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, length_of(answer.tag),
                              answer.tag.data()) == 1);
  answer.output.pop_back();
  return answer;
}

/// OpenSSL gives no plaintext without the right tag, but the counter's masks undo themselves.
OracleAnswer ccm_answer(const CipherSpec& cipher, const ByteString& input) {
  OracleAnswer answer = ccm_encryption(cipher, input);
  if (cipher.direction == Direction::decrypt)
    answer.tag = ccm_encryption(cipher, answer.output).tag;
  return answer;
}

}  // namespace

OracleAnswer openssl_answer(const CipherSpec& cipher, ByteString input) {
  if (cipher.mode == Mode::cmac) return cmac_answer(cipher, input);
  if (cipher.mode == Mode::ccm) return ccm_answer(cipher, input);
  const std::string name = openssl_name(cipher, cipher.mode);
  const int encrypt = cipher.direction == Direction::encrypt ? 1 : 0;
  const bool gcm = cipher.mode == Mode::gcm;
  const bool whole_blocks = cipher.mode == Mode::ecb || cipher.mode == Mode::cbc;
  if (whole_blocks && cipher.padding == Padding::zero)
    input.resize(blocks_in(input.size()) * kBlockBytes);

  const CipherContext owner(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* context = owner.get();
  require(EVP_CipherInit_ex(context, EVP_get_cipherbyname(name.c_str()), nullptr, nullptr, nullptr,
                            encrypt) == 1);
  if (gcm)
    require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, length_of(cipher.iv), nullptr) ==
            1);
  require(EVP_CipherInit_ex(context, nullptr, nullptr, cipher.key.data(), cipher.iv.data(),
                            encrypt) == 1);
  EVP_CIPHER_CTX_set_padding(context, cipher.padding == Padding::pkcs7 ? 1 : 0);

  OracleAnswer answer{ByteString(input.size() + 2 * kBlockBytes), {}};
  int body = 0;
  int tail = 0;
  if (gcm && !cipher.aad.empty())
    require(EVP_CipherUpdate(context, nullptr, &tail, cipher.aad.data(), length_of(cipher.aad)) ==
            1);
  if (!input.empty())
    require(EVP_CipherUpdate(context, answer.output.data(), &body, input.data(),
                             length_of(input)) == 1);
  tail = 0;
  if (!gcm || encrypt == 1)
    require(EVP_CipherFinal_ex(context, answer.output.data() + body, &tail) == 1);
  answer.output.resize(static_cast<std::size_t>(body) + static_cast<std::size_t>(tail));
  if (gcm && encrypt == 1) {
    answer.tag.resize(static_cast<std::size_t>(cipher.tag_bits / 8));
    require(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, length_of(answer.tag),
                                answer.tag.data()) == 1);
  }
  return answer;
}

CipherSpec cipher_of_message(CipherSpec cipher, std::uint64_t message, std::uint64_t key_number,
                             std::uint64_t blocks_before) {
  const int key_bytes = cipher.key_bits / 8;
  for (int start = 0; start < length_of(cipher.key); start += key_bytes) {
    add_big_endian(cipher.key.data() + start, key_bytes, key_number);
  }
  if (cipher.mode == Mode::xts) std::reverse(cipher.iv.begin(), cipher.iv.end());
  add_big_endian(cipher.iv.data(), length_of(cipher.iv),
                 cipher.mode == Mode::ctr ? blocks_before : message);
  if (cipher.mode == Mode::xts) std::reverse(cipher.iv.begin(), cipher.iv.end());
  return cipher;
}

ByteString bytes_from(const std::string& hex) { return from_hex(hex).value(); }

}  // namespace aessim::test
