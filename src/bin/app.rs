fn main() {
    dicewright::web::mount();
}
